import type { Diagnostic, Place } from '../shared/diagnostic.ts'

/** A rendered lesson, as plain JSON. It depends on no other lesson, so it is cached until its own inputs change. */
export interface Article {
  /** Everything under the title. The theme writes the title, as the page's only `h1`. */
  html: string
  /** The title with its values and translations. */
  titleHtml: string
  /** The id of the `#` heading that became the title. */
  titleId?: string
  /** For the contents of the page. */
  headings: Heading[]
  /** For search: only what a reader sees without opening a solution or an answer. */
  sections: Section[]
  /** What the page holds, so that the theme can leave out styles and scripts that it does not need. */
  features: Feature[]
}

export type Feature = 'math' | 'quiz' | 'predict' | 'exercise' | 'interactive'

export interface Heading {
  depth: number
  id: string
  text: string
  /** By language. */
  translations?: Record<string, string>
}

export interface Section {
  /** Empty for the text above the first heading. */
  id: string
  heading: string
  text: string
}

/** The little that other pages need to know of a lesson. All of these are in memory on every build. */
export interface Summary {
  file: string
  id: string
  title: string
  /** By language. */
  titleTranslations?: Record<string, string>
  description?: string
  descriptionTranslations?: Record<string, string>
  order?: number
  level?: string
  minutes?: number
  lang: string
  languages: string[]
  draft: boolean
  interactive: boolean
  /** Whether a reader does anything here that the browser keeps. */
  keepsWork: boolean
  /** Every id on the page that a link may point at. */
  anchors: string[]
  /** Links to lessons and folders, checked once all lessons are known. */
  links: PageLink[]
  practice: PracticeItem[]
}

export interface PageLink {
  /** The id of the target; a folder's is `folder/index`. */
  page: string
  anchor?: string
  place: Place
  /** For a link to `x.html`: the file that is meant if there is no such page. Its URL is the same. */
  fallback?: Asset
}

export interface PracticeItem {
  kind: 'exercise' | 'quiz'
  /** Its anchor, made from its content, so that it survives edits elsewhere in the lesson. */
  id: string
  title: string
}

/** A file that the page links to or embeds. The pipeline checks that it may be published, and copies it. */
export interface Asset {
  /** Relative to the project. */
  source: string
  /** Relative to the site. */
  path: string
  place: Place
}

export interface Rendered {
  article: Article
  summary: Summary
  assets: Asset[]
  /** The figures that are on the page, by name, with placeholders in their texts filled in. */
  figures: { name: string; label?: string }[]
  /** Formats that the prose asks for beyond the recorded ones. */
  formats: { key: string; spec: string; text: string }[]
  diagnostics: Diagnostic[]
}
