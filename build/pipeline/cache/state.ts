import type { Asset, Summary } from '../../join/joined.ts'
import type { Article, Feature } from '../../render/article.ts'
import type { Diagnostic } from '../../shared/diagnostic.ts'
import type { Input } from '../../shared/inputs.ts'
import type { WrittenFiles } from '../writer/written-files.ts'
import type { KnownDigests } from './fingerprints.ts'

/** What one build saves for the next, which then need not parse or render the lessons that have not changed. */
export interface State {
  digests: KnownDigests
  lessons: Record<string, BuiltLesson>
  written?: LastWrite
}

export interface LastWrite {
  /** A digest of all that the output was made from, apart from `inputs`. */
  key: string
  inputs: Input[]
  writtenFiles: WrittenFiles
}

export interface BuiltLesson {
  file: string
  /** The digest of its file, or empty if that could not be read. */
  digest: string
  /** From `settingsKey`. */
  key: string
  inputs: Input[]
  /** Why it runs on every build. */
  untracked?: string
  /** Files that it reads and writes. Other lessons may change them without making it stale. */
  scratch?: string[]
  draft: boolean
  diagnostics: Diagnostic[]
  /** Unset if it has errors, or is a draft that was not wanted. */
  page?: BuiltPage
  /** Set if it withholds solutions: its summaries without and with them, whose links and references must all hold. */
  readings?: { published: Summary; written: Summary }
  /** Set if it imports or quotes other lessons. Their inputs are among its own. */
  used?: UsedByLesson
  /** By file, a digest of the results of each lesson with a cached cell that it was made from, itself included. */
  unrepeatable?: Record<string, string>
}

export interface UsedByLesson {
  /** By file, each one's `settingsKey`. */
  keys: Record<string, string>
  /** Theirs. They may have no page, or belong to another shard. */
  diagnostics: Diagnostic[]
  /** By file, why some of them run on every build. */
  untracked?: Record<string, string>
}

export interface BuiltPage {
  summary: Summary
  /** The digest of its `LessonOutput`. */
  digest: string
  /** Its article's. */
  features?: Feature[]
  assets: Asset[]
  /** The names of its figures, and the paths of its other files. */
  figures: string[]
  siteFiles: string[]
  snapshots: string[]
  /** What being interactive publishes of the project, beside the page. */
  published?: string[]
  /** Set in `dev`, on the page of a lesson that lacks some of its results. */
  isInterim?: true
}

/** The bulky part of a built lesson, which is read from the cache only when one of its files must be written. */
export interface LessonOutput {
  summary: Summary
  article: Article
  figures: { name: string; svg: string; label?: string }[]
  /** By path, relative to the site and to `snapshots/`. */
  siteFiles: Record<string, string>
  snapshots: Record<string, string>
}
