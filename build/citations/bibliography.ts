import { type Diagnostic, warning } from '../shared/diagnostic.ts'
import type { BibFile } from './bibtex/scan.ts'
import type { Contents, Entry } from './source.ts'

/** A file as far as it can be read alone. */
export type ParsedFile = Contents | BibFile

export async function parseFile(file: string, text: string): Promise<ParsedFile> {
  return /\.json$/i.test(file)
    ? (await import('./csl.ts')).cslContents(file, text)
    : (await import('./bibtex/scan.ts')).scanBibtex(file, text)
}

/** Of two entries with one key, that in the earlier of `files` holds. */
export async function bibliographyOf(files: ParsedFile[]): Promise<Bibliography> {
  const bibFiles = files.filter((file) => 'strings' in file)
  const fromBibtex = bibFiles.length > 0 ? (await import('./bibtex/entries.ts')).bibtexContents(bibFiles) : []
  return new Bibliography(files.map((file) => ('strings' in file ? (fromBibtex.shift() as Contents) : file)))
}

/** The entries that a lesson can cite. Lessons with the same files share one, so each entry is converted once. */
export class Bibliography {
  /** What is wrong in its files, whether or not it is cited. */
  readonly faults: Diagnostic[]
  readonly #entries = new Map<string, Entry[]>()
  readonly #read = new Map<string, ReturnType<Entry['read']>>()

  constructor(files: Contents[]) {
    this.faults = files.flatMap(({ faults }) => faults)
    for (const entry of files.flatMap(({ entries }) => entries))
      if (!this.#entries.get(entry.key)?.push(entry)) this.#entries.set(entry.key, [entry])
  }

  keys(): Iterable<string> {
    return this.#entries.keys()
  }

  find(key: string): (ReturnType<Entry['read']> & Pick<Entry, 'place'>) | undefined {
    const [entry, ...others] = this.#entries.get(key) ?? []
    if (!entry) return undefined
    const read = this.#read.get(key) ?? withDuplicates(entry, others)
    this.#read.set(key, read)
    return { ...read, place: entry.place }
  }
}

/** Files that were pasted together often have an entry twice, which matters only if the two differ. */
function withDuplicates(entry: Entry, others: Entry[]): ReturnType<Entry['read']> {
  const { source, diagnostics } = entry.read()
  const other = others.find((each) => JSON.stringify(each.read().source) !== JSON.stringify(source))
  if (!other) return { source, diagnostics }
  const message = `Another entry has the key \`${entry.key}\`, so this one is ignored.`
  const duplicate = warning('bibliography', other.place, message, 'Remove one of them, or give it another key.')
  const notes = [{ message: 'This one is cited.', place: entry.place }]
  return { source, diagnostics: [...diagnostics, { ...duplicate, notes }] }
}
