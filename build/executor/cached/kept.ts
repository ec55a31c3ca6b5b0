// What is stored of a cell with `cache: true`, beside its packed variables.
import type { Control, Setting } from '../inputs.ts'
import type { RunDiagnostic } from '../program.ts'
import type { CellResult } from '../recording.ts'

/** The holders that are not modules. `PATCHES` has what cells above have put on built-in objects. */
export const VARIABLES = '<variables>'
export const GLOBALS = '<globals>'
export const PATCHES = '<patches>'

/** What a name in a cell stands for: a member of a holder, or all of them. A module's holder is its specifier. */
export type Root = [holder: string, member?: string]

/** From an object to a part of it: a property, a position in a map or set, its prototype, or a part that only a debugger sees. */
export type Step = string | number | null | [hidden: string]

/** Leads to an object that the cells above made. They run again, so it leads to that object's twin. */
export type Path = [holder: string, member: string, ...steps: Step[]]

/** An object among the variables that is not copied. */
export type External =
  | { path: Path }
  /** A function or class of the cell's, which is declared again. */
  | { declared: string }
  /** A generator from `rng`, or a method of it. */
  | { generator: number; method?: string }

/** Among the packed variables, under a key that is no name: how far each stream of random numbers, and the console, has come. */
export const STREAMS = '<streams>'

export interface Streams {
  console: object
  random: object
  above: [Path, object][]
  /** By `External.generator`. */
  own: object[]
}

/** Why something would not be as the cell left it, if the cell were skipped. */
export type Loss =
  /** One of the cell's variables is not data. */
  | { kind: 'not-data'; root: Root; path: string; what: string }
  /** The cell changes something that it reaches through `root`, or may do so where we cannot see. */
  | { kind: 'changed' | 'unseen'; root: Root }

/** The choices that reached a cached cell when it ran. With the same ones it would ask for the same, and end the same. */
export interface Reach {
  inputs: { key: string; control: Control; value: Setting }[]
  /** Set if it, or a cell above, has drawn random numbers. */
  seed?: number
}

export interface Kept {
  result: CellResult
  diagnostics: RunDiagnostic[]
  reach: Reach
  /** What later cells must not use. It is known for all variables, and for the exports of `modules`. */
  lost: [holder: string, member: string, loss: Loss][]
  /** The specifiers that had been imported when the cell ended. Loading one may have effects, so it is repeated. */
  modules: string[]
  /** Those for which that is needless: packages that nothing can use after the cell, and that took no other effect. */
  spent: string[]
}
