import type { PracticeItem } from '../join/joined.ts'
import type { StringKey } from '../strings/strings.ts'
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
  source?: { file: string; digest: string }
  /** The folders around the page, outermost first. */
  trail?: Link[]
  sidebar?: Sidebar
  previous?: Link
  next?: Link
  listing?: Listed[]
  /** The practice page of the course. */
  practiceLink?: string
  /** In a course where any lesson can be marked as done, all can. */
  canBeDone?: true
  /** What a practice page lists. */
  practice?: { link: Link; items: PracticeItem[] }[]
}

export interface SiteView {
  home: Link
  description?: string
  url?: string
  repo?: string
  /** Of the author's style sheet. */
  cssVersion?: string
}

export interface Facts {
  lessons?: number
  level?: string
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
