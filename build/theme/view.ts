import type { PracticeItem } from '../join/joined.ts'
import type { Feature } from '../render/article.ts'
import type { StringKey, StringsByLanguage } from '../strings/strings.ts'
import type { Link } from './outline.ts'

/** What both a page and a listing say of a lesson or a folder. */
export interface About {
  link: Link
  description?: string
  descriptionTranslations?: Record<string, string>
  facts?: Facts
}

/** Plain data from which, with its article, one page is rendered. Its JSON is the `key` of the page's file. */
export interface View extends About {
  site: SiteView
  languages: string[]
  /** What a page of our own says in place of a description. */
  intro?: StringKey
  /** The Markdown file, and the digest of what it rendered to. */
  source?: { file: string; digest: string; withholds?: boolean }
  /** The folders around the page, outermost first. */
  trail?: Link[]
  sidebar?: Sidebar
  previous?: Link
  next?: Link
  listing?: Listed[]
  /** The practice page of the course. */
  practiceLink?: string
  /** On a course's page, its print edition. */
  printLink?: string
  /** What a print edition holds. */
  edition?: Edition
  /** In a course where any lesson can be marked as done, all can. */
  canBeDone?: true
  /** What a practice page lists. */
  practice?: { link: Link; items: PracticeItem[] }[]
}

export interface SiteView {
  home: Link
  description?: string
  descriptionTranslations?: Record<string, string>
  url?: string
  repo?: string
  /** Of the author's style sheet. */
  cssVersion?: string
  strings?: StringsByLanguage
}

export interface Edition {
  /** The course's own page, which gives the title page and the preface. */
  opening: Chapter
  chapters: Chapter[]
  features: Feature[]
}

/** A lesson or a folder, in a print edition. */
export interface Chapter extends About {
  languages: string[]
  /** How many of the course's folders it is in. */
  depth: number
  number?: number
  /** Set for a folder. */
  isPart?: true
  /** Of its article, if it has one. */
  digest?: string
  features?: Feature[]
  /** Whether it has an anchor named `top`. */
  hasTop?: true
}

export interface Facts {
  lessons?: number
  level?: string
  levelTranslations?: Record<string, string>
  minutes?: number
}

export interface Sidebar {
  link: Link
  /** Only a folder that holds the current page is open. */
  children?: Sidebar[]
  cutBefore?: true
  cutAfter?: true
}

export interface Listed extends About {
  /** The first entries of a folder. */
  children?: Listed[]
  cutAfter?: true
}
