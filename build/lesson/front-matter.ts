import { nearMiss } from '../shared/nearest.ts'
import { isObject, optionError } from '../shared/options.ts'
import { cellDefaultsIn, settingOnLine } from './hiding/settings.ts'
import { saysYes } from './hiding/words.ts'
import type { Settings } from './lesson.ts'
import { hidingInMatter, hidingOutsideMatter, refuseIneffective } from './lint/front-matter.ts'
import type { Position } from './nodes.ts'
import { positionAt } from './places.ts'
import { addError, addWarning, type Reporter } from './reporter.ts'
import { checkSetting, type SettingName, settingNames, settingsTable } from './settings.ts'
import { entriesByLine, type ParsedMatter, parseMatter, readEntry } from './syntax/front-matter.ts'

export interface FrontMatter {
  settings: Partial<Settings>
  /** Where each setting's value is. */
  positions: Partial<Record<SettingName, Position>>
  /** Set where an error leaves open whether the lesson is meant to be a draft. */
  mayBeDraft?: boolean
  /** How many characters of the source it takes. */
  length: number
}

const opening = /^\s*?^(---|\+\+\+)[ \t]*\n/my
const closings = { '---': /^(?:---|\.\.\.)[ \t]*$/m, '+++': /^\+\+\+[ \t]*$/m }
const textSettings: string[] = ['title', 'description', 'level']

/** Reads YAML between lines of `---`, or TOML between lines of `+++` as Hugo and Zola have it. */
export async function readFrontMatter(reporter: Reporter): Promise<FrontMatter> {
  const matter = await readFenced(reporter)
  const isUnclosed = matter.length === 0 && reporter.diagnostics.length > 0
  const requests = isUnclosed ? [] : hidingOutsideMatter(reporter.source, matter.length)
  if (refuseIneffective(requests, matter.settings, reporter)) matter.mayBeDraft = true
  return matter
}

async function readFenced(reporter: Reporter): Promise<FrontMatter> {
  const matter: FrontMatter = { settings: {}, positions: {}, length: 0 }
  opening.lastIndex = 0
  const open = opening.exec(reporter.source)
  if (!open) return matter
  const marker = open[1] as keyof typeof closings
  const firstLine = open[0].split('\n').length
  const rest = reporter.source.slice(open[0].length)
  const close = closings[marker].exec(rest)
  const text = rest.slice(0, close?.index)
  // A thematic break, then a blank line and prose, is not front matter.
  const startsAsProse = !close || /^[ \t]*\n(?![\s\S]*^[\w-]+[ \t]*[:=])/my.test(text)
  if (startsAsProse && !readEntry(text.trimStart(), firstLine)) return matter

  const fence = { position: positionAt(firstLine - 1, 1, 3) }
  if (!close)
    addError(reporter, 'front-matter', fence, 'The front matter is never closed.', `End it with a line \`${marker}\`.`)
  else matter.length = open[0].length + close.index + close[0].length
  const parsed = close && (await parseMatter(marker, text, firstLine, reporter))
  if (parsed && isObject(parsed.data)) {
    readSettings(parsed.data, parsed, matter, reporter)
    if (refuseIneffective(hidingInMatter(parsed.data, parsed), matter.settings, reporter)) matter.mayBeDraft = true
    return matter
  }
  if (parsed?.data !== undefined && parsed.data !== null) {
    const remedy = 'Give each setting a line such as `title: Counting words`, with a space after the colon.'
    addError(reporter, 'front-matter', fence, 'The front matter is not a set of names and values.', remedy)
  }
  matter.settings.draft = /^draft[ \t]*[:=][ \t]*true\b/m.test(text)
  matter.mayBeDraft =
    /draft/i.test(text) || entriesByLine(text, firstLine).some((line) => settingOnLine(line) === 'draft')
  return matter
}

function readSettings(data: object, { entryAt }: ParsedMatter, matter: FrontMatter, reporter: Reporter): void {
  Object.assign(matter.settings, cellDefaultsIn(data))
  for (const [key, value] of Object.entries(data)) {
    if (key === 'execute' && Object(value).eval === false) {
      const at = { position: entryAt([key])?.namePosition }
      const remedy = 'Start each cell that must not run with `//| eval: false`, and remove it here.'
      addWarning(reporter, 'front-matter', at, '`eval: false` has no effect in the front matter.', remedy)
    }
    const name = settingNames.find((known) => known === key) ?? (nearMiss(key, settingNames) as SettingName | undefined)
    // R Markdown's `output` and Hugo's `outputs` name formats, and Quarto has `echo: fenced`.
    if (!name || ['echo', 'output', 'include'].includes(name) || (name === 'code-fold' && !saysYes(value))) continue
    if (key === name && value === null) continue
    const entry = entryAt([key])
    // `title: 1.10` is the text as typed.
    const isNumeral = typeof value === 'number' && textSettings.includes(name)
    const given = isNumeral ? entry?.typed.split(/[\s,}]/)[0] || String(value) : value
    const error = optionError(settingsTable, key, given)
    const position = key === name ? entry?.valuePosition : entry?.namePosition
    if (error) addError(reporter, 'front-matter', { position }, error.message, error.remedy)
    else {
      Object.assign(matter.settings, { [name]: checkSetting(name, given) })
      matter.positions[name] = position
    }
    matter.mayBeDraft ||= name === 'draft' && value !== null && matter.settings.draft === undefined
  }
}
