import type { Summary } from '../join/joined.ts'
import type { Diagnostic } from '../shared/diagnostic.ts'

/** A rendered lesson, as plain JSON. It depends on no other lesson, so it is cached until its own inputs change. */
export interface Article {
  /** Everything under the title. The theme writes the title, as the page's only `h1`. */
  html: string
  /** The title with its values and translations. */
  titleHtml: string
  /** The id of the `#` heading that became the title. */
  titleId?: string
  /** For the table of contents. */
  headings: Heading[]
  /** For search: only what a reader sees without opening a solution or an answer. */
  sections: Section[]
  features: Feature[]
}

/** What a page holds, so that the theme can leave out styles and scripts that it does not need. */
export type Feature =
  | 'figure'
  | 'picture'
  | 'codeNotes'
  | 'math'
  | 'wideTable'
  | 'book'
  | 'previews'
  | 'resultMarks'
  | 'sources'
  | 'quiz'
  | 'predict'
  | 'exercise'
  | 'task'
  | 'numberQuiz'
  | 'interactive'
  | 'controls'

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
  /** By language, those parts of the two that are translated. */
  translations?: Record<string, [heading: string, text: string]>
}

export interface Rendered {
  article: Article
  /** The joined lesson's, with the anchors that rendering has added. */
  summary: Summary
  /** Those of joining and of rendering. */
  diagnostics: Diagnostic[]
}
