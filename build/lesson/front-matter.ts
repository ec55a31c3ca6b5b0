import { warning } from '../diagnostic/diagnostic.ts'
import { isMistake } from '../diagnostic/mistake.ts'
import { nearMiss } from '../diagnostic/nearest.ts'
import { cellDefaultsIn, type HidingSetting, hidingKeys, settingMeant } from './front-matter-hiding.ts'
import { saysYes } from './hiding.ts'
import type { Position } from './nodes.ts'
import { lineOf, placeOf, positionAt } from './places.ts'
import { fault, type Reading } from './reading.ts'
import { checkSetting, type GivenSettings, type SettingName, settingNames } from './settings.ts'

export interface FrontMatter {
  settings: GivenSettings
  /** Set where a fault leaves open whether the lesson is meant to be a draft. */
  mayBeDraft?: boolean
  /** Where each setting's value stands. */
  positions: Partial<Record<SettingName, Position>>
  /** How many characters of the source it takes. */
  length: number
}

const opening = /^\s*?^(---|\+\+\+)[ \t]*\n/my
const closings = { '---': /^(?:---|\.\.\.)[ \t]*$/m, '+++': /^\+\+\+[ \t]*$/m }
const entry = /^([ \t]*["']?)([\w-]+)["']?[ \t]*[:=][ \t]*/
const textSettings: string[] = ['title', 'description', 'level']

/** Reads YAML between lines of `---`, or TOML between lines of `+++` as Hugo and Zola have it. */
export async function readFrontMatter(reading: Reading): Promise<FrontMatter> {
  const matter = await readFenced(reading)
  if (matter.length > 0 || reading.diagnostics.length === 0) refuseStraySettings(reading, matter)
  return matter
}

/** Front matter that is slightly off is prose, and would publish what it was meant to hide. */
function refuseStraySettings(reading: Reading, matter: FrontMatter): void {
  const { source } = reading
  const [top = ''] = source.slice(matter.length, matter.length + 2000).split(/```|~~~/, 1)
  for (const [index, line] of top.split('\n', 20).entries()) {
    const meant = /^ {0,3}\S/.test(line) ? settingOnLine(line) : undefined
    if (!meant || isInEffect(meant, matter)) continue
    matter.mayBeDraft ||= meant === 'draft'
    const position = positionAt(source.slice(0, matter.length).split('\n').length + index, 1, line.length)
    const remedy = `Put \`${spelling(meant)}\` between two lines of exactly \`---\`, the first of which is the file's first line.`
    const what = meant === 'draft' ? 'the lesson' : 'what it hides'
    fault(reading, { position }, `This is not in front matter, so ${what} would be published.`, remedy)
  }
}

/** For text that no parser has read. */
function settingOnLine(line: string): HidingSetting | undefined {
  const [head, , name = ''] = entry.exec(line) ?? []
  const value = /^(true|false)(?:,| +#.*)? *$/i.exec(line.slice(head?.length))?.[1]
  // "Output: false" is everyday prose in a lesson on programming.
  return head && value && !/^outputs?$|^results?$/i.test(name) ? settingMeant(name, value) : undefined
}

const spelling = (name: HidingSetting): string => `${name}: ${name === 'draft'}`

function isInEffect(name: HidingSetting, { settings }: FrontMatter): boolean {
  return settings.draft === true || (name !== 'draft' && (settings[name] === false || settings.include === false))
}

async function readFenced(reading: Reading): Promise<FrontMatter> {
  const matter: FrontMatter = { settings: {}, positions: {}, length: 0 }
  opening.lastIndex = 0
  const open = opening.exec(reading.source)
  if (!open) return matter
  const marker = open[1] as keyof typeof closings
  const firstLine = open[0].split('\n').length
  const rest = reading.source.slice(open[0].length)
  const close = closings[marker].exec(rest)
  const text = rest.slice(0, close?.index)
  // A rule, then a blank line and prose, is not front matter.
  if (!entry.test(text.trimStart()) && (!close || /^[ \t]*\n(?![\s\S]*^[\w-]+[ \t]*[:=])/my.test(text))) return matter

  const fence = { position: positionAt(firstLine - 1, 1, 3) }
  if (!close) fault(reading, fence, 'The front matter is never closed.', `End it with a line \`${marker}\`.`)
  else matter.length = open[0].length + close.index + close[0].length
  const data = close && (await parse(reading, marker, text, firstLine))
  if (typeof data === 'object' && data !== null && !Array.isArray(data)) {
    const entries = findEntries(text, firstLine)
    readSettings(reading, data, entries, matter)
    refuseHidingKeys(reading, data, entries, matter)
    return matter
  }
  if (data !== undefined && data !== null) {
    const remedy = 'Give each setting a line such as `title: Counting words`, with a space after the colon.'
    fault(reading, fence, 'The front matter is not a set of names and values.', remedy)
  }
  matter.settings.draft = /^draft[ \t]*[:=][ \t]*true\b/m.test(text)
  matter.mayBeDraft = text.split('\n').some((line) => /draft/i.test(line) || settingOnLine(line) === 'draft')
  return matter
}

async function parse(reading: Reading, marker: string, text: string, firstLine: number): Promise<unknown> {
  const refuse = (format: string, reason: string, line: number, column: number): void => {
    const at = firstLine + Math.min(line, text.trimEnd().split('\n').length - 1)
    const position = positionAt(at, Math.min(column, lineOf(reading, at).length) + 1, 1)
    const remedy = 'Give each setting one line, and put quotes around text that has a colon or starts with a sign.'
    fault(reading, { position }, `The front matter is not valid ${format}: ${reason}.`, remedy)
  }
  if (marker === '+++') {
    const toml = await import('smol-toml')
    try {
      return toml.parse(text)
    } catch (thrown) {
      if (!(thrown instanceof toml.TomlError)) throw thrown
      return refuse('TOML', thrown.message.replace(/^.*?: |\n[\s\S]*/g, ''), thrown.line - 1, thrown.column - 1)
    }
  }
  const yaml = await import('js-yaml')
  try {
    return yaml.loadAll(quotePlaceholders(text))[0]
  } catch (thrown) {
    if (!(thrown instanceof yaml.YAMLException)) throw thrown
    return refuse('YAML', thrown.reason, thrown.mark?.line ?? 0, thrown.mark?.column ?? 0)
  }
}

/** YAML would read `{{n}} rules` as a broken mapping, and Quarto's `!expr` as a tag that it does not know. */
function quotePlaceholders(text: string): string {
  return text.replace(
    /^([ \t]*)([\w-]+:[ \t]+|[\w-]+:[ \t]*\n[ \t]+)((?:\{\{|![a-z]+ ).*(?:\n\1[ \t]+.*)*)/gm,
    (_, indent: string, name: string, value: string) => `${indent}${name}'${value.trimEnd().replaceAll("'", "''")}'`,
  )
}

interface Entry {
  name: Position
  value: Position
  typed: string
}

/** The least indented line that sets each name. */
function findEntries(text: string, firstLine: number): Map<string, Entry> {
  const entries = new Map<string, Entry>()
  for (const [index, line] of text.split('\n').entries()) {
    const [head, indent = '', name = ''] = entry.exec(line) ?? []
    if (!head || (entries.get(name)?.name.start.column ?? Number.POSITIVE_INFINITY) <= indent.length + 1) continue
    const typed = line.slice(head.length).trimEnd()
    const at = firstLine + index
    const value = positionAt(at, head.length + 1, typed.length)
    entries.set(name, { name: positionAt(at, indent.length + 1, name.length), value, typed })
  }
  return entries
}

function readSettings(reading: Reading, data: object, entries: Map<string, Entry>, matter: FrontMatter): void {
  Object.assign(matter.settings, cellDefaultsIn(data))
  for (const [key, value] of Object.entries(data)) {
    const found = entries.get(key)
    const name = settingNames.find((known) => known === key)
    const meant = name ?? nearMiss(key, settingNames)
    if (key === 'execute') warnOfEval(reading, value, found)
    // R Markdown's `output` and Hugo's `outputs` name formats, and Quarto has `echo: fenced`.
    if (!meant || ['echo', 'output', 'include'].includes(meant) || (meant === 'code-fold' && !saysYes(value))) continue
    if (!name) fault(reading, { position: found?.name }, `\`${key}\` is not a setting.`, `Did you mean \`${meant}\`?`)
    else if (value !== null) {
      // `title: 1.10` is the text as typed.
      const isNumeral = typeof value === 'number' && textSettings.includes(name)
      const given = isNumeral ? found?.typed.split(/\s/)[0] || String(value) : value
      try {
        Object.assign(matter.settings, { [name]: checkSetting(name, given) })
        matter.positions[name] = found?.value
      } catch (thrown) {
        if (!isMistake(thrown)) throw thrown
        fault(reading, { position: found?.value }, thrown.message, thrown.remedy)
      }
    }
    matter.mayBeDraft ||= meant === 'draft' && value !== null && matter.settings.draft === undefined
  }
}

/** Other tools' keys are ignored, unless that would publish what they were meant to hide. */
function refuseHidingKeys(reading: Reading, data: object, entries: Map<string, Entry>, matter: FrontMatter): void {
  const reported = new Set(reading.diagnostics.map(({ place }) => place?.line))
  const keys = [...hidingKeys(data)]
  // Indented under a long text, it is the last line of that text.
  if (keys.length === 0 && !('draft' in data) && entries.get('draft')?.typed === 'true')
    keys.push({ path: ['draft'], meant: 'draft' })
  for (const { path, meant } of keys) {
    if (isInEffect(meant, matter)) continue
    matter.mayBeDraft ||= meant === 'draft'
    const [key = '', ...tables] = path.toReversed()
    const position = path.map((name) => entries.get(name)?.name).findLast(Boolean) ?? positionAt(1, 1, 3)
    if (reported.has(position.start.line)) continue
    const isToml = reading.source.trimStart().startsWith('+')
    const where =
      tables.length === 0 && position.start.column <= 2
        ? ''
        : isToml
          ? ' above the first `[table]`'
          : ', without an indent'
    const what = meant === 'draft' ? 'the lesson' : 'what it hides'
    fault(
      reading,
      { position },
      `\`${key}\` has no effect ${tables.length > 0 ? `under \`${tables[0]}\`` : 'like this'}, so ${what} would be published.`,
      `Write \`${isToml ? spelling(meant).replace(':', ' =') : spelling(meant)}\`${where}. If nothing is to be hidden, remove it.`,
    )
  }
}

function warnOfEval(reading: Reading, options: unknown, found: Entry | undefined): void {
  if (Object(options).eval !== false) return
  const remedy = 'Start each cell that must not run with `//| eval: false`, and remove it here.'
  const place = placeOf(reading, { position: found?.name })
  reading.diagnostics.push(warning(place, '`eval: false` has no effect in the front matter.', remedy))
}
