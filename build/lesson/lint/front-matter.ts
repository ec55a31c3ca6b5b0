// Settings that ask to hide the lesson or its cells, and would have no effect.
import { type HidingSetting, hidingKeys, settingOnLine } from '../hiding/settings.ts'
import type { Settings } from '../lesson.ts'
import type { Position } from '../nodes.ts'
import { positionAt } from '../places.ts'
import { addError, type Reporter } from '../reporter.ts'
import { type Entry, type ParsedMatter, readEntry } from '../syntax/front-matter.ts'

interface HidingRequest {
  meant: HidingSetting
  position: Position
  /** Why it has no effect. */
  cause: string
  remedy: string
}

const spelling = (name: HidingSetting): string => `${name}: ${name === 'draft'}`

/** Malformed front matter is read as prose. `start` is where the prose starts. */
export function hidingOutsideMatter(source: string, start: number): HidingRequest[] {
  const [top = ''] = source.slice(start, start + 2000).split(/```|~~~/, 1)
  const firstLine = source.slice(0, start).split('\n').length
  return top.split('\n', 20).flatMap((line, index) => {
    const entry = /^ {0,3}\S/.test(line) && readEntry(line, firstLine + index)
    const meant = entry && settingOnLine(entry)
    if (!meant) return []
    const position = positionAt(firstLine + index, 1, line.length)
    const remedy = `Put \`${spelling(meant)}\` between two lines of exactly \`---\`, the first of which is the file's first line.`
    return { meant, position, cause: 'This is not in front matter', remedy }
  })
}

/** Other tools' keys are ignored, unless that would publish what they were meant to hide. */
export function hidingInMatter(data: object, { format, lines, entryAt }: ParsedMatter): HidingRequest[] {
  const request = (meant: HidingSetting, path: string[], entry: Entry | undefined): HidingRequest => {
    const [key, table] = path.toReversed()
    const right =
      format === 'TOML'
        ? `\`${spelling(meant).replace(':', ' =')}\` above the first \`[table]\``
        : `\`${spelling(meant)}\` on a line of its own, without an indent`
    return {
      meant,
      position: entry?.namePosition ?? positionAt(1, 1, 3),
      cause: `\`${key}\` has no effect ${table ? `under \`${table}\`` : 'like this'}`,
      remedy: `Write ${right}. If nothing is to be hidden, remove it.`,
    }
  }
  // A key inside an alias or a TOML inline table has no position of its own, so that of its parent is used.
  const nearestEntry = (path: string[]): Entry | undefined =>
    path.length > 0 ? (entryAt(path) ?? nearestEntry(path.slice(0, -1))) : undefined
  const requests = Array.from(hidingKeys(data), ({ meant, path }) => request(meant, path, nearestEntry(path)))
  // Indented under a multi-line string, `draft: true` is the last line of that string.
  const inString = lines.find(({ name, typed }) => name === 'draft' && typed === 'true')
  return inString && requests.length === 0 && !('draft' in data) ? [request('draft', ['draft'], inString)] : requests
}

/** Reports what `settings` do not fulfil, unless its line has an error already. Returns whether a draft was meant. */
export function refuseIneffective(requests: HidingRequest[], settings: Partial<Settings>, reporter: Reporter): boolean {
  const isFulfilled = (name: HidingSetting): boolean =>
    settings.draft === true ||
    (name !== 'draft' && (settings[name] === false || (name !== 'solutions' && settings.include === false)))
  const ineffective = requests.filter(({ meant }) => !isFulfilled(meant))
  const reported = new Set(reporter.diagnostics.map(({ place }) => place?.line))
  for (const { meant, position, cause, remedy } of ineffective) {
    const message = `${cause}, so ${meant === 'draft' ? 'the lesson' : 'what it hides'} would be published.`
    if (!reported.has(position.start.line)) addError(reporter, 'not-hidden', { position }, message, remedy)
  }
  return ineffective.some(({ meant }) => meant === 'draft')
}
