import { warning } from '../shared/diagnostic.ts'
import { nearMiss } from '../shared/nearest.ts'
import { isUserError } from '../shared/user-error.ts'
import { type Entry, entry, findEntries } from './front-matter-entries.ts'
import { cellDefaultsIn } from './lint/front-matter-hiding.ts'
import { type Matter, refuseHidingKeys, refuseStraySettings, settingOnLine } from './lint/front-matter-leaks.ts'
import { saysYes } from './lint/hiding.ts'
import type { Position } from './nodes.ts'
import { lineOf, placeOf, positionAt } from './places.ts'
import { addError, type Reading } from './reading.ts'
import { checkSetting, type SettingName, settingNames } from './settings.ts'

export interface FrontMatter extends Matter {
  /** Where each setting's value stands. */
  positions: Partial<Record<SettingName, Position>>
}

const opening = /^\s*?^(---|\+\+\+)[ \t]*\n/my
const closings = { '---': /^(?:---|\.\.\.)[ \t]*$/m, '+++': /^\+\+\+[ \t]*$/m }
const textSettings: string[] = ['title', 'description', 'level']

/** Reads YAML between lines of `---`, or TOML between lines of `+++` as Hugo and Zola have it. */
export async function readFrontMatter(reading: Reading): Promise<FrontMatter> {
  const matter = await readFenced(reading)
  if (matter.length > 0 || reading.diagnostics.length === 0) refuseStraySettings(reading, matter)
  return matter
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
  if (!close)
    addError(reading, 'front-matter', fence, 'The front matter is never closed.', `End it with a line \`${marker}\`.`)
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
    addError(reading, 'front-matter', fence, 'The front matter is not a set of names and values.', remedy)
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
    addError(reading, 'front-matter', { position }, `The front matter is not valid ${format}: ${reason}.`, remedy)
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

function readSettings(reading: Reading, data: object, entries: Map<string, Entry>, matter: FrontMatter): void {
  Object.assign(matter.settings, cellDefaultsIn(data))
  for (const [key, value] of Object.entries(data)) {
    const found = entries.get(key)
    const name = settingNames.find((known) => known === key)
    const meant = name ?? nearMiss(key, settingNames)
    if (key === 'execute') warnOfEval(reading, value, found)
    // R Markdown's `output` and Hugo's `outputs` name formats, and Quarto has `echo: fenced`.
    if (!meant || ['echo', 'output', 'include'].includes(meant) || (meant === 'code-fold' && !saysYes(value))) continue
    if (!name)
      addError(
        reading,
        'front-matter',
        { position: found?.name },
        `\`${key}\` is not a setting.`,
        `Did you mean \`${meant}\`?`,
      )
    else if (value !== null) {
      // `title: 1.10` is the text as typed.
      const isNumeral = typeof value === 'number' && textSettings.includes(name)
      const given = isNumeral ? found?.typed.split(/\s/)[0] || String(value) : value
      try {
        Object.assign(matter.settings, { [name]: checkSetting(name, given) })
        matter.positions[name] = found?.value
      } catch (thrown) {
        if (!isUserError(thrown)) throw thrown
        addError(reading, 'front-matter', { position: found?.value }, thrown.message, thrown.remedy)
      }
    }
    matter.mayBeDraft ||= meant === 'draft' && value !== null && matter.settings.draft === undefined
  }
}

function warnOfEval(reading: Reading, options: unknown, found: Entry | undefined): void {
  if (Object(options).eval !== false) return
  const remedy = 'Start each cell that must not run with `//| eval: false`, and remove it here.'
  const place = placeOf(reading, { position: found?.name })
  reading.diagnostics.push(warning('front-matter', place, '`eval: false` has no effect in the front matter.', remedy))
}
