// Front matter that asks to hide something, and would have no effect.
import { type Entry, entry } from '../front-matter-entries.ts'
import type { Settings } from '../lesson.ts'
import { positionAt } from '../places.ts'
import { addError, type Reading } from '../reading.ts'
import { type HidingSetting, hidingKeys, settingMeant } from './front-matter-hiding.ts'

export interface Matter {
  settings: Partial<Settings>
  /** Set where a fault leaves open whether the lesson is meant to be a draft. */
  mayBeDraft?: boolean
  /** How many characters of the source it takes. */
  length: number
}

/** Front matter that is slightly off is prose, and would publish what it was meant to hide. */
export function refuseStraySettings(reading: Reading, matter: Matter): void {
  const { source } = reading
  const [top = ''] = source.slice(matter.length, matter.length + 2000).split(/```|~~~/, 1)
  for (const [index, line] of top.split('\n', 20).entries()) {
    const meant = /^ {0,3}\S/.test(line) ? settingOnLine(line) : undefined
    if (!meant || isInEffect(meant, matter)) continue
    matter.mayBeDraft ||= meant === 'draft'
    const position = positionAt(source.slice(0, matter.length).split('\n').length + index, 1, line.length)
    const remedy = `Put \`${spelling(meant)}\` between two lines of exactly \`---\`, the first of which is the file's first line.`
    addError(
      reading,
      'not-hidden',
      { position },
      `This is not in front matter, so ${subject(meant)} would be published.`,
      remedy,
    )
  }
}

/** Other tools' keys are ignored, unless that would publish what they were meant to hide. */
export function refuseHidingKeys(reading: Reading, data: object, entries: Map<string, Entry>, matter: Matter): void {
  const reported = new Set(reading.diagnostics.map(({ place }) => place?.line))
  const isToml = reading.source.trimStart().startsWith('+')
  const keys = [...hidingKeys(data)]
  // Indented under a long text, it is the last line of that text.
  if (keys.length === 0 && !('draft' in data) && entries.get('draft')?.typed === 'true')
    keys.push({ path: ['draft'], meant: 'draft' })
  for (const { path, meant } of keys) {
    if (isInEffect(meant, matter)) continue
    matter.mayBeDraft ||= meant === 'draft'
    const position = path.map((name) => entries.get(name)?.name).findLast(Boolean) ?? positionAt(1, 1, 3)
    if (reported.has(position.start.line)) continue
    const [key, table] = path.toReversed()
    const message = `\`${key}\` has no effect ${table ? `under \`${table}\`` : 'like this'}, so ${subject(meant)} would be published.`
    const right = isToml
      ? `\`${spelling(meant).replace(':', ' =')}\` above the first \`[table]\``
      : `\`${spelling(meant)}\` on a line of its own, without an indent`
    addError(reading, 'not-hidden', { position }, message, `Write ${right}. If nothing is to be hidden, remove it.`)
  }
}

/** For text that no parser has read. */
export function settingOnLine(line: string): HidingSetting | undefined {
  const [head, , name = ''] = entry.exec(line) ?? []
  const value = /^(true|false)(?:,| +#.*)? *$/i.exec(line.slice(head?.length))?.[1]
  // "Output: false" is everyday prose in a lesson on programming.
  return head && value && !/^outputs?$|^results?$/i.test(name) ? settingMeant(name, value) : undefined
}

const subject = (name: HidingSetting): string => (name === 'draft' ? 'the lesson' : 'what it hides')
const spelling = (name: HidingSetting): string => `${name}: ${name === 'draft'}`

function isInEffect(name: HidingSetting, { settings }: Matter): boolean {
  return settings.draft === true || (name !== 'draft' && (settings[name] === false || settings.include === false))
}
