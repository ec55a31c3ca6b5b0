// The words that all formats share. Lesson text in them is not yet escaped.
import { counted } from '../diagnostic/counted.ts'
import type { DiffLine, FigureChange, LessonChange, OutputChange, ValueChange } from '../snapshot/change.ts'
import { isRedrawn } from '../snapshot/compare-figures.ts'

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
export function fate({ status, from }: LessonChange | FigureChange): string {
  return status === 'renamed' ? `renamed from ${from}` : status
}

/** What to say of a lesson whose lists of changes explain nothing. */
export function remark(lesson: LessonChange): string | undefined {
  if (lesson.problem) return lesson.problem
  if (tally([lesson])) return undefined
  return lesson.status === 'changed' ? 'Only the order, labels or layout changed.' : 'No result changed.'
}

export function outputTitle({ kind, name, status }: OutputChange): string {
  const noun = { text: 'Output', error: 'Error', table: 'Table' }[kind]
  return `${noun}${name ? ` "${name}"` : ''} ${status}`
}

export function figureTitle(figure: FigureChange): string {
  const redrawn = isRedrawn(figure)
  if (figure.status === 'changed') return `Figure "${figure.name}" ${redrawn ? 'redrawn' : 'reworded'}`
  return `Figure "${figure.name}" ${fate(figure)}${redrawn ? ', and redrawn' : ''}`
}

/** The changes to a figure's caption and alt text. */
export function figureLines({ before, after }: FigureChange): DiffLine[] {
  return (['caption', 'alt'] as const).flatMap((field): DiffLine[] => {
    if (!before || !after || before[field] === after[field]) return []
    return [
      { mark: '-', text: `${field}: ${before[field] ?? ''}` },
      { mark: '+', text: `${field}: ${after[field] ?? ''}` },
    ]
  })
}

export function claimLines({ claims }: LessonChange): DiffLine[] {
  return claims.map(({ text, status }) => ({ mark: status === 'added' ? '+' : '-', text }))
}

/** At most about `limit` lines. No run of removed or added lines takes more than half, so that both sides show. */
export function shortened(whole: DiffLine[], limit: number): DiffLine[] {
  const lines = focusedLines(whole)
  if (lines.length <= limit) return lines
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
  return start < lines.length ? [...kept, leftOut(lines.length - start)] : kept
}

/** Compares each added line with the removed line in the same position of the run above it. */
function focusedLines(lines: DiffLine[]): DiffLine[] {
  const copies = lines.map((line) => ({ ...line }))
  let removed: DiffLine[] = []
  let paired = 0
  for (const line of copies) {
    const old = line.mark === '+' ? removed[paired++] : undefined
    if (old) [old.text, line.text] = fromDifference(old.text, line.text)
    else if (line.mark === '-') removed.push(line)
    else [removed, paired] = [[], 0]
  }
  return copies
}

/** Drops most of a long start that two texts share, so that cutting them short never hides their difference. */
function fromDifference(before: string, after: string): [string, string] {
  let shared = 0
  while (shared < before.length && before[shared] === after[shared]) shared++
  const tail = (text: string): string => `…${text.slice(shared - 40).replace(/^\p{Cs}/u, '')}`
  return shared > 120 ? [tail(before), tail(after)] : [before, after]
}

/** A value before and after, as a report shows them. */
export function sidesOf({ before, after }: ValueChange): (string | undefined)[] {
  const sides = before === undefined || after === undefined ? [before, after] : fromDifference(before, after)
  return sides.map((side) => (side === undefined ? side : visible(side)))
}

/** An empty or padded value needs quotes to be seen. */
export function visible(value: string): string {
  return /^\s|\s$|^$/.test(value) ? `"${value}"` : value
}
