import type { Summary } from '../join/joined.ts'
import type { Article } from '../render/article.ts'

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
  /** In no particular order. */
  pages: Page[]
}

export interface Page {
  summary: Summary
  /** Changes whenever the article or the summary does. */
  digest: string
}

/** The article of one of `Site.pages`, by its id. It reads the cache, so it is called only from a file's `content`. */
export type ArticleOf = (id: string) => Article

/** A file of the site. It is made only when `key` differs from that of the file in place. */
export interface SiteFile {
  /** Relative to the site, with `/`. */
  path: string
  /** A cheap string that changes whenever the content would. Showwork's own version is already accounted for. */
  key: string
  content(): string | Uint8Array
  /** The lesson that it is made from, to name in an error. */
  origin?: string
}
