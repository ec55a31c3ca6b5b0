// The nodes of citations. A lesson has them only if it has a bibliography.
import type { Literal, Node } from 'mdast'
import type { Place } from '../shared/diagnostic.ts'

/** `@key`, or a bracket around some, which has no `key`. `value` is the text as typed. */
export interface Citation extends Literal {
  type: 'citation'
  key?: string
  /** A `subject` reads "Efron (1979", an `aside` "Efron 1979", and a `year` "1979". */
  form?: 'subject' | 'aside' | 'year'
  /** The punctuation around it. */
  before: string
  after: string
  /** In a link's text an unknown key is someone's handle, and stays as typed. */
  inLink?: boolean
  /** The raw HTML around it, where that allows no link. */
  within?: string
}

/** Where the page's sources are listed. */
export interface SourceList extends Node {
  type: 'sourceList'
  /** What the author gave it: `::: {#refs}`, an empty section, or the last section. Without any it brings a heading. */
  home?: 'block' | 'heading' | 'end'
}

export interface BibliographyFile {
  typed: string
  /** Relative to the project. */
  file: string
  /** Where the front matter names it. Unset if the config does. */
  place?: Place
}

declare module 'mdast' {
  interface PhrasingContentMap {
    citation: Citation
  }
  interface RootContentMap {
    citation: Citation
    sourceList: SourceList
  }
}
