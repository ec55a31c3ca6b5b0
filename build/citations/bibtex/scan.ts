// Cuts a .bib file into entries and fields. The library can too, but it gives no entry's line, drops an entry whose
// abstract has a lone `$`, and converts the TeX of every field of every entry, which takes seconds for a large file.
import { type Diagnostic, type Place, warning } from '../../shared/diagnostic.ts'
import { placeFinder } from '../places.ts'
import { matchBraces } from './braces.ts'

export interface RawEntry {
  /** In lower case, as the names of fields are. */
  type: string
  key: string
  place: Place
  /** Their TeX. A `@string` that the file has not defined above is its name between two NULs. */
  fields: Map<string, string>
  fault?: Diagnostic
}

export interface BibFile {
  entries: RawEntry[]
  strings: Map<string, string>
  preamble: string
}

const blanks = /\s*(?:%.*\s*)*/y
const word = /[^\s"#%(),={}]+/y
/** Strings that are joined from each other can grow exponentially. */
const longestJoined = 100_000

class Fault extends Error {
  readonly remedy: string
  /** Unset if the whole entry is to blame. */
  readonly offset?: number

  constructor(message: string, remedy: string, offset?: number) {
    super(message)
    this.remedy = remedy
    this.offset = offset
  }
}

/** `text` has `\n` line ends. A faulty entry ends where the next starts, so it spoils no other. */
export function scanBibtex(file: string, text: string): BibFile {
  const found: BibFile = { entries: [], strings: new Map(), preamble: '' }
  const closers = matchBraces(text)
  const placeAt = placeFinder(file, text)
  // Text between entries is a comment, and may have an address in it.
  const heads = /%.*|(?<![\w.])@[ \t]*([a-z]+)\s*([{(])|(?<=^[ \t]{0,20})@([a-z]+)/gim
  const nextHeads = /^[ \t]*@[ \t]*[a-z]+\s*[{(]/gim
  let [at, limit] = [0, 0]

  /** Takes what `pattern` matches after any white space and comments. */
  function take(pattern: RegExp): string | undefined {
    blanks.lastIndex = at
    blanks.test(text)
    at = pattern.lastIndex = blanks.lastIndex
    if (at >= limit)
      throw new Fault('is never closed', 'Check that each `{` in it has its `}`, and each `"` its partner.')
    const taken = pattern.exec(text)?.[0]
    at += taken?.length ?? 0
    return taken
  }

  function piece(field: string): string {
    const bare = take(word)
    if (bare) return /^\d+$/.test(bare) ? bare : (found.strings.get(bare.toLowerCase()) ?? `\0${bare}\0`)
    const start = at
    if (text[at] === '{') at = closers.get(at) ?? limit
    else if (text[at] !== '"') throw new Fault(`has no value for \`${field}\``, 'Give one in braces.', at)
    else {
      for (at++; at < limit && (text[at] !== '"' || text[at - 1] === '\\'); at++) at = closers.get(at) ?? at
    }
    if (at < limit) return text.slice(start + 1, at++)
    throw new Fault(`never closes its \`${field}\``, 'Check its braces and quotation marks.', start)
  }

  function value(field: string): string {
    let joined = piece(field)
    while (take(/#/y)) {
      joined += piece(field)
      if (joined.length > longestJoined) throw new Fault(`joins too much text in \`${field}\``, 'Shorten it.', at)
    }
    return joined
  }

  function readFields(close: RegExp, set: (name: string, tex: string) => unknown): void {
    while (!take(close)) {
      if (take(/,/y)) continue
      const [start, name] = [at, take(word)]
      if (!name || !take(/=/y))
        throw new Fault('has text that is not a field', 'Write each field like `year = {1979},`.', start)
      set(name.toLowerCase(), value(name))
      if (take(/(?=[,})])/y) === undefined) {
        const remedy = 'Add one, or put the whole value in braces.'
        throw new Fault(`lacks a comma after its \`${name}\``, remedy, at)
      }
    }
  }

  function readEntry(entry: RawEntry, close: RegExp): void {
    const { type, fields } = entry
    if (type === 'preamble') found.preamble += value(type)
    else if (type === 'string') readFields(close, (name, tex) => found.strings.set(name, tex))
    else {
      entry.key =
        take(/[^,={}\n]+(?=[,}\n])/y)
          ?.trim()
          .normalize() ?? ''
      if (!entry.key) throw new Fault('has no key', `Start it like \`@${type}{efron1979,\`.`)
      if (take(/(?=[,})])/y) === undefined) throw new Fault('lacks a comma after its key', 'Add one.')
      // As in BibTeX, the first of two fields with one name holds.
      readFields(close, (name, tex) => fields.has(name) || fields.set(name, tex))
      found.entries.push(entry)
    }
  }

  for (let head = heads.exec(text); head; head = heads.exec(text)) {
    const [, typed = head[3], open] = head
    const type = typed?.toLowerCase()
    at = heads.lastIndex
    if (type === 'comment') heads.lastIndex = closers.get(at - 1) ?? at
    if (!type || type === 'comment') continue
    if (limit < at) {
      nextHeads.lastIndex = at
      limit = nextHeads.exec(text)?.index ?? text.length
    }
    const entry: RawEntry = { type, key: '', place: placeAt(head.index), fields: new Map() }
    try {
      if (!open) throw new Fault('has no opening brace', `Start it like \`@${type}{efron1979,\`.`)
      readEntry(entry, open === '{' ? /\}/y : /\)/y)
    } catch (thrown) {
      if (!(thrown instanceof Fault)) throw thrown
      const message = `${entry.key ? `The entry \`${entry.key}\`` : `This \`@${type}\``} ${thrown.message}.`
      const place = thrown.offset === undefined ? entry.place : placeAt(thrown.offset)
      const notes = place.line === entry.place.line ? undefined : [{ message: 'It starts here.', place: entry.place }]
      found.entries.push({ ...entry, fault: { ...warning('bibliography', place, message, thrown.remedy), notes } })
      at = limit
    }
    heads.lastIndex = at
  }
  return found
}
