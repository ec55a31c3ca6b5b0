// The words that all formats share. Lesson text in them is not yet escaped.
import { counted } from '../shared/counted.ts'
import type { DiffLine, FigureChange, LessonChange, OutputChange, ValueChange } from '../snapshot/change.ts'
import { isRedrawn } from '../snapshot/compare-figures.ts'
import { excerpts } from './excerpt.ts'
import { plain } from './plain.ts'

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

/** A title, and lines of a diff to go under it. Each line's text is `plain`, and starts with its mark. */
export interface DiffBlock {
  title: string
  lines: DiffLine[]
}

type DiffBlocks = Record<'claims' | 'outputs' | 'figures', DiffBlock[]>

/** The lesson's claims, if any changed, its outputs and its figures, cut to fit. */
export function diffBlocks(lesson: LessonChange, mostLines: number, width: number): DiffBlocks {
  const block = (title: string, lines: DiffLine[]): DiffBlock => {
    const focused = focusedLines(shortened(lines, mostLines), width)
    return { title, lines: focused.map(({ mark, text }) => ({ mark, text: `${mark} ${plain(text, width)}` })) }
  }
  const claims = lesson.claims.map(({ text, status }): DiffLine => ({ mark: status === 'added' ? '+' : '-', text }))
  return {
    claims: claims.length > 0 ? [block('Claims', claims)] : [],
    outputs: lesson.outputs.map((output) => block(outputTitle(output), output.narrowed ?? output.lines)),
    figures: lesson.figures.map((figure) => block(figureTitle(figure), figureLines(figure))),
  }
}

function outputTitle({ kind, name, status }: OutputChange): string {
  const noun = { text: 'Output', error: 'Error', table: 'Table' }[kind]
  return `${noun}${name ? ` "${name}"` : ''} ${status}`
}

function figureTitle(figure: FigureChange): string {
  const redrawn = isRedrawn(figure)
  if (figure.status === 'changed') return `Figure "${figure.name}" ${redrawn ? 'redrawn' : 'reworded'}`
  return `Figure "${figure.name}" ${statusText(figure)}${redrawn ? ', and redrawn' : ''}`
}

function figureLines({ before, after }: FigureChange): DiffLine[] {
  return (['caption', 'alt'] as const).flatMap((field): DiffLine[] => {
    if (!before || !after || before[field] === after[field]) return []
    return [
      { mark: '-', text: `${field}: ${before[field] ?? ''}` },
      { mark: '+', text: `${field}: ${after[field] ?? ''}` },
    ]
  })
}

/** At most about `limit` lines. No run of removed or added lines takes more than half, so that both sides show. */
function shortened(lines: DiffLine[], limit: number): DiffLine[] {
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

/** A value before and after, as `plain` text of about `width` characters. Neither side is ever empty. */
export function sidesOf({ before, after }: ValueChange, width: number): (string | undefined)[] {
  const sides = before === undefined || after === undefined ? [before, after] : excerpts(before, after, width)
  return sides.map((side) => (side === undefined ? side : plain(visible(side), width)))
}

/** An empty or padded value needs quotes to be seen. */
export function visible(value: string): string {
  return /^\s|\s$|^$/.test(value) ? `"${value}"` : value
}
