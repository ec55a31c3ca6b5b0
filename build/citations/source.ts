import type { Diagnostic, Place } from '../shared/diagnostic.ts'

/** Text with the few tags that CSL allows, such as `<i>`, and with `<a>` and `<tex>`. `rich-text.ts` reads it. */
export type RichText = string

/** A body such as "R Core Team" has only a `family`. */
export interface Name {
  family: string
  given?: string
  /** "van der" */
  particle?: string
  /** "Jr." */
  suffix?: string
}

export interface Names {
  listed: Name[]
  /** Set if the file ends the list with `and others`. */
  hasOthers?: boolean
}

/** A work that can be cited, whichever format it was read from. */
export interface Source {
  key: string
  /** An `article` is in a periodical and a `part` in a book. A `whole` stands alone. */
  kind: 'article' | 'part' | 'whole'
  authors: Names
  editors: Names
  translators: Names
  /** Or what stands for one, such as "in press". */
  year?: string
  title?: RichText
  shortTitle?: RichText
  /** The periodical, book or web site that it is in. */
  container?: RichText
  series?: RichText
  edition?: string
  volume?: string
  /** Of an issue, a report or a book in a series. */
  number?: string
  chapter?: string
  pages?: string
  /** What sort of work it is, in the file's own words. */
  genre?: RichText
  /** The same, where the file only implies it. */
  impliedGenre?: 'doctoralThesis' | 'mastersThesis' | 'technicalReport'
  publisher?: RichText
  address?: RichText
  note?: RichText
  doi?: string
  url?: string
}

/** The source is unset if the entry cannot be read. */
export interface Reading {
  source?: Source
  diagnostics: Diagnostic[]
}

/** An entry of a file. Most are never cited, so it becomes a `Source` only on demand. */
export interface Entry {
  key: string
  place: Place
  /** `files` are all that the lesson cites from. */
  read(files: Contents[]): Reading
}

/** What a file holds. `faults` are about text that is not a sound entry. */
export interface Contents {
  entries: Map<string, Entry[]>
  faults: Diagnostic[]
}

export function byKey(entries: Entry[]): Contents['entries'] {
  const found: Contents['entries'] = new Map()
  for (const entry of entries) if (!found.get(entry.key)?.push(entry)) found.set(entry.key, [entry])
  return found
}
