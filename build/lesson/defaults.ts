// Part of the package's public types, so it imports nothing that users lack.
import type { StringsByLanguage } from '../strings/strings.ts'

/** TeX macros by name, as in `{ '\\E': '\\mathbb{E}', '\\abs': '\\left|#1\\right|' }`. */
export type Macros = Record<string, string>

/** The settings that a config can give every lesson. */
export interface Defaults {
  lang: string
  /** The lesson's own language first, then those of its translations. */
  languages: string[]
  interactive: boolean
  /** Seconds a cell. */
  timeout: number
  /** Megabytes a lesson. */
  memory: number
  /** Your own words for the interface, by language and key. `showwork strings` lists the keys. */
  strings?: StringsByLanguage
  /** TeX macros for all lessons. */
  macros?: Macros
  /** BibTeX or CSL JSON files to cite from. `false` leaves citations to a plugin. */
  bibliography?: string | string[] | false
}
