// The words that all formats share. Lesson text in them is not yet escaped.
import { counted } from '../shared/counted.ts'
import type { DiffLine, FigureChange, LessonChange, OutputChange, ValueChange } from '../snapshot/change.ts'
import { isRedrawn } from '../snapshot/compare-figures.ts'
import { excerpts } from './excerpt.ts'

/** Such as `2 values, 1 figure`. */
export function tally(lessons: LessonChange[]): string {
  const sum = (count: (lesson: LessonChange) => number): number => lessons.reduce((all, one) => all + count(one), 0)
  const counts = {
    value: sum(({ values }) => values.length),
    sentence: sum(({ sentences }) => sentences.length),
    claim: sum(({ claims }) => claims.length),
    output: sum(({ outputs }) => outputs.filter(({ kind }) => kind !== 'table').length),
    table: sum(({ outputs }) => outputs.filter(({ kind }) => kind === 'table').length),
    figure: sum(({ figures }) => figures.length),
  }
  return Object.entries(counts)
    .flatMap(([noun, count]) => (count > 0 ? counted(count, noun) : []))
    .join(', ')
}

/** What happened to a lesson or figure as a whole. */
export function statusText({ status, from }: LessonChange | FigureChange): string {
  return status === 'renamed' ? `renamed from ${from}` : status
}

export function lessonTitle(lesson: LessonChange): string {
  return lesson.status === 'changed' ? lesson.id : `${lesson.id} (${statusText(lesson)})`
}

/** What to say of a lesson whose lists of changes explain nothing. */
export function explanation(lesson: LessonChange): string | undefined {
  if (lesson.problem) return lesson.problem
  if (tally([lesson])) return undefined
  return lesson.status === 'changed' ? 'Only the order, labels or layout changed.' : 'No result changed.'
}

/** A title, and lines of a diff to go under it. */
export interface DiffBlock {
  title: string
  lines: DiffLine[]
}

/** The lesson's claims, if any changed, and its outputs. */
export function diffBlocks({ claims, outputs }: LessonChange): Record<'claims' | 'outputs', DiffBlock[]> {
  const lines = claims.map(({ text, status }): DiffLine => ({ mark: status === 'added' ? '+' : '-', text }))
  return {
    claims: lines.length > 0 ? [{ title: 'Claims', lines }] : [],
    outputs: outputs.map((output) => ({ title: outputTitle(output), lines: output.narrowed ?? output.lines })),
  }
}

function outputTitle({ kind, name, status }: OutputChange): string {
  const noun = { text: 'Output', error: 'Error', table: 'Table' }[kind]
  return `${noun}${name ? ` "${name}"` : ''} ${status}`
}

/** What happened to a figure, and the changes to its caption and alt text. */
export function figureBlock(figure: FigureChange): DiffBlock {
  const { name, status, before, after } = figure
  const redrawn = isRedrawn(figure)
  const edit = redrawn ? 'redrawn' : 'reworded'
  const what = status === 'changed' ? edit : `${statusText(figure)}${redrawn ? ', and redrawn' : ''}`
  const lines = (['caption', 'alt'] as const).flatMap((field): DiffLine[] => {
    if (!before || !after || before[field] === after[field]) return []
    return [
      { mark: '-', text: `${field}: ${before[field] ?? ''}` },
      { mark: '+', text: `${field}: ${after[field] ?? ''}` },
    ]
  })
  return { title: `Figure "${name}" ${what}`, lines }
}

/**
 * At most about `limit` lines, for a report that cuts them at `width`.
 * No run of removed or added lines takes more than half, so that both sides show.
 */
export function shortened(lines: DiffLine[], limit: number, width: number): DiffLine[] {
  if (lines.length <= limit) return focusedLines(lines, width)
  const kept: DiffLine[] = []
  const leftOut = (count: number): DiffLine => ({ mark: '…', text: `${counted(count, 'more line')} left out` })
  let start = 0
  while (start < lines.length && kept.length < limit) {
    let end = start + 1
    while (lines[end]?.mark === lines[start]?.mark) end++
    const shown = Math.min(end - start, Math.floor(limit / 2) - 1)
    kept.push(...lines.slice(start, start + shown))
    if (start + shown < end) kept.push(leftOut(end - start - shown))
    start = end
  }
  return focusedLines(start < lines.length ? [...kept, leftOut(lines.length - start)] : kept, width)
}

/** Pairs each added line with the removed line at the same position in the run above it, and cuts both to where they differ. */
function focusedLines(lines: DiffLine[], width: number): DiffLine[] {
  const copies = lines.map((line) => ({ ...line }))
  let removed: DiffLine[] = []
  let paired = 0
  for (const [at, line] of copies.entries()) {
    if (line.mark === '-' && copies[at - 1]?.mark !== '-') [removed, paired] = [[], 0]
    if (line.mark === '-') removed.push(line)
    if (line.mark === ' ') removed = []
    const old = line.mark === '+' ? removed[paired++] : undefined
    if (!old) continue
    const differInBlanks = old.text.trimEnd() === line.text.trimEnd()
    ;[old.text, line.text] = excerpts(old.text, line.text, width)
    if (differInBlanks) [old.text, line.text] = [visible(old.text), visible(line.text)]
  }
  return copies
}

/** A value before and after, as a report with room for `width` characters shows them. */
export function sidesOf({ before, after }: ValueChange, width: number): (string | undefined)[] {
  const sides = before === undefined || after === undefined ? [before, after] : excerpts(before, after, width)
  return sides.map((side) => (side === undefined ? side : visible(side)))
}

/** An empty or padded value needs quotes to be seen. */
export function visible(value: string): string {
  return /^\s|\s$|^$/.test(value) ? `"${value}"` : value
}
