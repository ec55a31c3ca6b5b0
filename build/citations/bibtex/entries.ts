// The entries of a .bib file. A lesson's files share their strings and commands, and may cross-refer, as in BibTeX.
import { type Diagnostic, error, warning } from '../../shared/diagnostic.ts'
import { byKey, type Contents, type Reading } from '../source.ts'
import { commandsOf } from './commands.ts'
import { type BibFile, type RawEntry, scanBibtex } from './scan.ts'
import { TexReader, type Warn } from './tex.ts'
import { sourceOf } from './to-source.ts'

interface BibContents extends Contents, Pick<BibFile, 'strings' | 'preamble'> {
  /** For `crossref`, which ignores case. */
  byLowerKey: Map<string, RawEntry>
}

const isBibtex = (contents: Contents): contents is BibContents => 'strings' in contents

/** What a work does not take from the book or proceedings that it is in. */
const uninherited = new Set(['title', 'subtitle', 'shorttitle', 'crossref', 'doi', 'url', 'note', 'pages'])

export function bibtexContents(file: string, text: string): BibContents {
  const { entries, strings, preamble } = scanBibtex(file, text)
  const keyed = entries.filter(({ key }) => key)
  const faults = entries.flatMap(({ fault }) => fault ?? [])
  if (keyed.length === 0 && !/\.bib$/i.test(file))
    faults.push(
      error('bibliography', { file }, 'This is not BibTeX.', 'Export it as `.bib`, or as CSL JSON in `.json`.'),
    )
  return {
    entries: byKey(
      keyed.map((raw) => ({ key: raw.key, place: raw.place, read: (files) => read(raw, files.filter(isBibtex)) })),
    ),
    faults,
    strings,
    preamble,
    byLowerKey: new Map(keyed.toReversed().map((entry) => [entry.key.toLowerCase(), entry])),
  }
}

function read(entry: RawEntry, files: BibContents[]): Reading {
  if (entry.fault) return { diagnostics: [{ ...entry.fault, severity: 'error' }] }
  const diagnostics: Diagnostic[] = []
  const warn: Warn = (message, remedy) => {
    diagnostics.push(warning('bibliography', entry.place, `The entry \`${entry.key}\` ${message}.`, remedy))
  }
  const stringOf = (_: string, name: string): string => {
    const text = files.map(({ strings }) => strings.get(name.toLowerCase())).find((each) => each !== undefined)
    if (text === undefined)
      warn(`uses \`${name}\`, which no \`@string\` defines`, 'Define it, or put it in braces if it is text.')
    return text?.replaceAll('\0', '') ?? name
  }
  const fields = withInherited(entry, files, warn)
  const field = (name: string): string | undefined =>
    fields
      .get(name)
      ?.replace(/\0(.*?)\0/g, stringOf)
      .replace(/\s+/g, ' ')
      .trim() || undefined
  const commands = commandsOf(files.map(({ preamble }) => preamble).join(' '))
  return { source: sourceOf(entry, field, new TexReader(commands, warn)), diagnostics }
}

function withInherited(entry: RawEntry, files: BibContents[], warn: Warn): RawEntry['fields'] {
  const fields = new Map(entry.fields)
  const lineage = new Set([entry])
  for (const child of lineage) {
    const keys = ['crossref', 'xdata'].flatMap((name) => child.fields.get(name)?.split(',') ?? [])
    for (const key of keys.map((each) => each.replaceAll('\0', '').trim()).filter(Boolean)) {
      const parent = files.map(({ byLowerKey }) => byLowerKey.get(key.normalize().toLowerCase())).find(Boolean)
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
