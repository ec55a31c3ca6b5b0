import type { Article, Asset, Summary } from '../../render/article.ts'
import type { Diagnostic } from '../../shared/diagnostic.ts'
import type { Input } from '../../shared/inputs.ts'
import type { Ledger } from '../writer/ledger.ts'
import type { KnownDigests } from './fingerprints.ts'

/** What one build leaves for the next, so that it need open nothing of the lessons that have not changed. */
export interface State {
  digests: KnownDigests
  lessons: Record<string, MadeLesson>
  written?: Written
}

export interface Written {
  /** Stands for all that the files were made from, but for `inputs`. */
  key: string
  inputs: Input[]
  ledger: Ledger
}

export interface MadeLesson {
  file: string
  /** Of its file's bytes, and empty if they could not be read. */
  digest: string
  /** Stands for the settings that it was made with. */
  key: string
  inputs: Input[]
  /** Why it runs on every build. */
  untracked?: string
  /** The inputs that other lessons may change without its running again. */
  scratch?: string[]
  draft: boolean
  diagnostics: Diagnostic[]
  /** Unset if it has errors, or is a draft that was not wanted. */
  page?: MadePage
}

export interface MadePage {
  summary: Summary
  /** Of its `Products`. */
  digest: string
  assets: Asset[]
  /** By name. */
  figures: string[]
  siteFiles: string[]
  snapshots: string[]
  /** What being interactive publishes of the project, beside the page. */
  published?: string[]
}

/** The bulky part of a made lesson, which is read back only when one of its files must be written. */
export interface Products {
  summary: Summary
  article: Article
  figures: { name: string; svg: string; label?: string }[]
  /** By path, relative to the site and to `snapshots/`. */
  siteFiles: Record<string, string>
  snapshots: Record<string, string>
}
