import type { Summary } from '../join/joined.ts'
import type { Article, Feature } from '../render/article.ts'
import type { StringsByLanguage } from '../strings/strings.ts'

/** All that the theme is told about a project. */
export interface Site {
  title?: string
  description?: string
  url?: string
  repo?: string
  /** The text of the author's style sheets, in order. */
  css?: string
  lang: string
  languages: string[]
  strings?: StringsByLanguage
  /** In no particular order. */
  pages: Page[]
}

export interface Page {
  summary: Summary
  /** Changes whenever the article or the summary does. */
  digest: string
  /** Its article's. */
  features?: Feature[]
}

/** The article of one of `Site.pages`, by its id. It reads the cache, so it is called only from a file's `content`. */
export type ArticleOf = (id: string) => Article

/** A file of the site. It is made only when `key` differs from that of the file in place. */
export interface SiteFile {
  /** Relative to the site, with `/`. */
  path: string
  /** A cheap string that changes whenever the content would. Showwork's own version is already accounted for. */
  key: string
  /** A file that is made of parts hands them to `join`, which may know some of them already. */
  content(join?: Join): string | Uint8Array
  /** The lesson that it is made from, to name in an error. */
  origin?: string
}

/** A stretch of a large file, with a key of its own. */
export interface Part {
  key: string
  content(): string
}

export type Join = (parts: Part[]) => string | Uint8Array
