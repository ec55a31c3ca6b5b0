// CSL JSON, as Zotero and Pandoc write it.
import { type Node, type ParseError, parseTree } from 'jsonc-parser'
import { type Diagnostic, error, type Place, warning } from '../shared/diagnostic.ts'
import { isObject } from '../shared/options.ts'
import { placeFinder } from './places.ts'
import { plainText } from './rich-text.ts'
import { byKey, type Contents, type Entry, type Name, type Names, type Reading, type Source } from './source.ts'

type Json = Record<string, unknown>

const objectIn = (value: unknown): Json => (isObject(value) ? (value as Json) : {})
const textIn = (value: unknown): string | undefined =>
  typeof value === 'string' || typeof value === 'number'
    ? String(value)
        .replace(/[\s\p{Cc}]+/gu, ' ')
        .trim()
        .normalize() || undefined
    : undefined

export function cslContents(file: string, text: string): Contents {
  const placeAt = placeFinder(file, text)
  const errors: ParseError[] = []
  const root = parseTree(text, errors, { disallowComments: true })
  const refuse = (place: Place, message: string, remedy: string): Contents => ({
    entries: new Map(),
    faults: [error('bibliography', place, message, remedy)],
  })
  if (errors[0])
    return refuse(placeAt(errors[0].offset), 'This is not valid JSON.', 'Check the commas, brackets and quotes here.')
  if (root?.type !== 'array')
    return refuse(placeAt(0), 'A bibliography in JSON must be a list of entries.', 'Export it as CSL JSON.')

  const entries: Entry[] = []
  const faults: Diagnostic[] = []
  for (const { offset, length } of root.children as Node[]) {
    const item = objectIn(JSON.parse(text.slice(offset, offset + length)))
    const [key, place] = [textIn(item['citation-key']) ?? textIn(item.id), placeAt(offset)]
    if (!key) faults.push(warning('bibliography', place, 'This entry has no key.', 'Give it an `"id"`.'))
    else {
      let source: Source | undefined
      const read = (): Reading => {
        source ??= sourceOf(key, item)
        return { source, diagnostics: [] }
      }
      // Zotero's `id` is an address, with the key beside it. Pandoc knows only the `id`.
      for (const name of new Set([key, textIn(item.id) ?? key])) entries.push({ key: name, place, read })
    }
  }
  return { entries: byKey(entries), faults }
}

function sourceOf(key: string, item: Json): Source {
  const text = (...names: string[]): string | undefined => names.map((name) => textIn(item[name])).find(Boolean)
  const type = text('type') ?? ''
  const container = text('container-title')
  const isPart = /^(?:chapter|paper-conference|entry)/.test(type)
  return {
    key,
    kind: container ? (isPart ? 'part' : 'article') : type.startsWith('article') ? 'article' : 'whole',
    authors: namesOf(item.author),
    editors: namesOf(item.editor),
    translators: namesOf(item.translator),
    year: yearOf(item.issued) ?? text('status'),
    title: text('title'),
    shortTitle: text('title-short', 'shortTitle'),
    container,
    series: text('collection-title'),
    edition: text('edition'),
    volume: text('volume'),
    number: text('issue', 'number', 'collection-number'),
    chapter: text('chapter-number'),
    pages: text('page'),
    genre: text('genre'),
    impliedGenre: type === 'report' ? 'technicalReport' : undefined,
    publisher: text('publisher'),
    address: text('publisher-place'),
    doi: text('DOI'),
    url: text('URL'),
  }
}

function namesOf(value: unknown): Names {
  const names = [value ?? []].flat().map((each): Name => {
    const part = (name: string): string | undefined => plainText(textIn(objectIn(each)[name]) ?? '') || undefined
    const family = part('literal') ?? part('family') ?? part('name')
    if (!family) return { family: part('given') ?? textIn(each) ?? '' }
    const given = [part('given'), part('dropping-particle')].filter(Boolean).join(' ') || undefined
    return { family, given, particle: part('non-dropping-particle'), suffix: part('suffix') }
  })
  const listed = names.filter(({ family }) => family && family !== 'others')
  return { listed, hasOthers: names.at(-1)?.family === 'others' }
}

function yearOf(date: unknown): string | undefined {
  const { 'date-parts': ends = [], literal, raw } = objectIn(date)
  const years = [ends].flat().flatMap((end) => (Array.isArray(end) && textIn(end[0])) || [])
  const typed = textIn(raw) ?? textIn(date)
  return [...new Set(years)].join('–') || (textIn(literal) ?? /\d{4}/.exec(typed ?? '')?.[0] ?? typed)
}
