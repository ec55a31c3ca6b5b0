import { type Diagnostic, warning } from '../shared/diagnostic.ts'
import type { Contents, Entry, Reading } from './source.ts'

export async function parseFile(file: string, text: string): Promise<Contents> {
  return /\.json$/i.test(file)
    ? (await import('./csl.ts')).cslContents(file, text)
    : (await import('./bibtex/entries.ts')).bibtexContents(file, text)
}

/** The entries that a lesson can cite. Lessons with the same files share one, so each entry is converted once. */
export class Bibliography {
  /** What is wrong in its files, whether or not it is cited. */
  readonly faults: Diagnostic[]
  readonly #files: Contents[]
  readonly #read = new Map<string, Reading>()

  /** Of two entries with one key, that in the earlier of `files` holds. */
  constructor(files: Contents[]) {
    this.#files = files
    this.faults = files.flatMap(({ faults }) => faults)
  }

  *keys(): Iterable<string> {
    for (const { entries } of this.#files) yield* entries.keys()
  }

  find(key: string): (Reading & Pick<Entry, 'place'>) | undefined {
    const [entry, ...others] = this.#files.find(({ entries }) => entries.has(key))?.entries.get(key) ?? []
    if (!entry) return undefined
    const reading = this.#read.get(key) ?? this.#withDuplicates(entry, others)
    this.#read.set(key, reading)
    return { ...reading, place: entry.place }
  }

  /** A file that was pasted together often has an entry twice, which matters only if the two differ. */
  #withDuplicates(entry: Entry, others: Entry[]): Reading {
    const { source, diagnostics } = entry.read(this.#files)
    const other = others.find((each) => JSON.stringify(each.read(this.#files).source) !== JSON.stringify(source))
    if (!other) return { source, diagnostics }
    const message = `Another entry has the key \`${entry.key}\`, so this one is ignored.`
    const duplicate = warning('bibliography', other.place, message, 'Remove one of them, or give it another key.')
    const notes = [{ message: 'This one is cited.', place: entry.place }]
    return { source, diagnostics: [...diagnostics, { ...duplicate, notes }] }
  }
}
