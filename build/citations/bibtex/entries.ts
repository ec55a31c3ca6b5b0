import { type Diagnostic, warning } from '../../shared/diagnostic.ts'
import type { Contents, Entry } from '../source.ts'
import { commandsOf } from './commands.ts'
import type { BibFile, RawEntry } from './scan.ts'
import { TexReader } from './tex.ts'
import { sourceOf } from './to-source.ts'

/** What a work does not take from the book or proceedings that it is in. */
const uninherited = new Set(['title', 'subtitle', 'shorttitle', 'crossref', 'doi', 'url', 'note', 'pages'])

/** The entries of each of `files`, which share their strings and commands, and may cross-refer, as in BibTeX. */
export function bibtexContents(files: BibFile[]): Contents[] {
  const strings = new Map(files.toReversed().flatMap((file) => [...file.strings]))
  const commands = commandsOf(files.map(({ preamble }) => preamble).join(' '))
  const all = files.flatMap(({ entries }) => entries)
  const byKey = new Map(all.toReversed().map((entry) => [entry.key.toLowerCase(), entry]))

  function read(entry: RawEntry): ReturnType<Entry['read']> {
    if (entry.fault) return { diagnostics: [{ ...entry.fault, severity: 'error' }] }
    const diagnostics: Diagnostic[] = []
    const warn = (message: string, remedy: string): void => {
      diagnostics.push(warning('bibliography', entry.place, `The entry \`${entry.key}\` ${message}.`, remedy))
    }
    const stringOf = (_: string, name: string): string => {
      const text = strings.get(name.toLowerCase())
      if (text === undefined)
        warn(`uses \`${name}\`, which no \`@string\` defines`, 'Define it, or put it in braces if it is text.')
      return text?.replaceAll('\0', '') ?? name
    }
    const fields = withInherited(entry, warn)
    const field = (name: string): string | undefined =>
      fields
        .get(name)
        ?.replace(/\0(.*?)\0/g, stringOf)
        .replace(/\s+/g, ' ')
        .trim() || undefined
    return { source: sourceOf(entry, field, new TexReader(commands, warn)), diagnostics }
  }

  function withInherited(entry: RawEntry, warn: (message: string, remedy: string) => void): RawEntry['fields'] {
    const fields = new Map(entry.fields)
    const lineage = new Set([entry])
    for (const child of lineage) {
      const keys = ['crossref', 'xdata'].flatMap((name) => child.fields.get(name)?.split(',') ?? [])
      for (const key of keys.map((each) => each.replaceAll('\0', '').trim()).filter(Boolean)) {
        const parent = byKey.get(key.normalize().toLowerCase())
        if (parent && !parent.fault) lineage.add(parent)
        else warn(`refers to \`${key}\`, which is missing or faulty`, 'Add that entry, or correct the key.')
      }
      // BibTeX's `@inbook` is some pages of a book, whose title it takes. BibLaTeX's has a title of its own.
      const title = fields.has('title') ? (child.type === 'periodical' ? 'journal' : 'booktitle') : 'title'
      for (const [name, tex] of child.fields) if (!fields.has(name) && !uninherited.has(name)) fields.set(name, tex)
      if (child !== entry && !fields.has(title) && (title === 'title' || /^(?:in|article|conference)/.test(entry.type)))
        fields.set(title, child.fields.get('title') ?? '')
    }
    return fields
  }

  return files.map(({ entries }) => ({
    entries: entries.flatMap((entry) =>
      entry.key ? { key: entry.key, place: entry.place, read: () => read(entry) } : [],
    ),
    faults: entries.flatMap(({ fault }) => fault ?? []),
  }))
}
