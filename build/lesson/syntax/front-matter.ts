// The text between the fences of front matter, as data and positions.
import type { Position } from '../nodes.ts'
import { lineOf, positionAt } from '../places.ts'
import { addError, type Reporter } from '../reporter.ts'

/** A key, and the rest of its line. */
export interface Entry {
  name: string
  /** The value as typed, with any comment after it. */
  typed: string
  namePosition: Position
  valuePosition: Position
}

export interface ParsedMatter {
  format: 'YAML' | 'TOML'
  /** `undefined` after a syntax error. */
  data?: unknown
  /** The lines that look like entries, whatever the parser made of them. */
  lines: Entry[]
  /** `path` is the keys that lead to an entry, and its own. */
  entryAt(path: string[]): Entry | undefined
}

/** Reads `name: value` or `name = value` at `column`. Lines that no parser has placed are judged by this alone. */
export function readEntry(text: string, line: number, column = 0): Entry | undefined {
  const [head, lead = '', name = ''] = /^([ \t]*["']?)([\w-]+)["']?[ \t]*[:=][ \t]*/.exec(text.slice(column)) ?? []
  if (!head) return undefined
  const typed = text.slice(column + head.length).trimEnd()
  const namePosition = positionAt(line, column + lead.length + 1, name.length)
  return { name, typed, namePosition, valuePosition: positionAt(line, column + head.length + 1, typed.length) }
}

/** Parses `text`, which is between two lines of `marker` and starts on line `first`, and reports a syntax error. */
export async function parseMatter(
  marker: string,
  text: string,
  first: number,
  reporter: Reporter,
): Promise<ParsedMatter> {
  const format = marker === '+++' ? 'TOML' : 'YAML'
  const lines = entriesByLine(text, first)
  // smol-toml gives no positions, so its entries are found by line.
  const unparsed: ParsedMatter = { format, lines, entryAt: (path) => lines.find(({ name }) => name === path.at(-1)) }
  const refuse = (reason: string, line: number, column: number): ParsedMatter => {
    const at = first + Math.min(line, text.trimEnd().split('\n').length - 1)
    const position = positionAt(at, Math.min(column, lineOf(reporter, at).length) + 1, 1)
    const remedy = 'Give each setting one line, and put quotes around text that has a colon or starts with a sign.'
    addError(reporter, 'front-matter', { position }, `The front matter is not valid ${format}: ${reason}.`, remedy)
    return unparsed
  }
  if (format === 'TOML') {
    const toml = await import('smol-toml')
    try {
      return { ...unparsed, data: toml.parse(text) }
    } catch (thrown) {
      if (!(thrown instanceof toml.TomlError)) throw thrown
      // The reason is offered only inside the message.
      return refuse(thrown.message.replace(/^.*?: |\n[\s\S]*/g, ''), thrown.line - 1, thrown.column - 1)
    }
  }
  const { parseYaml, YAMLException } = await import('./yaml.ts')
  try {
    const { data, locateKey } = parseYaml(quotePlaceholders(text))
    const entryAt = (path: string[]): Entry | undefined => {
      const key = locateKey(path)
      return key && readEntry(lineOf(reporter, first + key.line), first + key.line, key.column)
    }
    return { ...unparsed, data, entryAt }
  } catch (thrown) {
    if (!(thrown instanceof YAMLException)) throw thrown
    return refuse(thrown.reason, thrown.mark?.line ?? 0, thrown.mark?.column ?? 0)
  }
}

export function entriesByLine(text: string, first: number): Entry[] {
  return text.split('\n').flatMap((line, index) => readEntry(line, first + index) ?? [])
}

/** YAML would read `{{n}} rules` as a broken mapping, and Quarto's `!expr` as a tag that it does not know. */
function quotePlaceholders(text: string): string {
  return text.replace(
    /^([ \t]*)([\w-]+:[ \t]+|[\w-]+:[ \t]*\n[ \t]+)((?:\{\{|![a-z]+ ).*(?:\n\1[ \t]+.*)*)/gm,
    (_, indent: string, name: string, value: string) => `${indent}${name}'${value.trimEnd().replaceAll("'", "''")}'`,
  )
}
