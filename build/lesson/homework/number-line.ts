// The line `= {{se}} ± 0.05`, by which a quiz asks for a number.
import type { Paragraph, PhrasingContent, RootContent } from 'mdast'
import { shownNumber } from '../../shared/number-answer.ts'
import { marksOf } from '../../shared/number-marks.ts'
import { inAscii } from '../../shared/read-number.ts'
import { isChoices } from '../blocks.ts'
import type { Block, Placeholder, Position } from '../nodes.ts'
import { joinLines, splitLines } from '../passes/phrase-lines.ts'
import { sourceOf } from '../places.ts'
import { addError, type Reporter } from '../reporter.ts'

/** Its numbers are as typed, or else recorded. */
export interface NumberLine {
  answer: string | Placeholder
  tolerance?: string | Placeholder
  isPercent?: boolean
  unit?: string
}

declare module 'mdast' {
  interface ParagraphData {
    numberLine?: NumberLine
  }
}

export function numberLineOf(node: RootContent): NumberLine | undefined {
  return node.type === 'paragraph' ? node.data?.numberLine : undefined
}

export function asksForNumber(node: RootContent): boolean {
  return node.type === 'containerDirective' && node.name === 'quiz' && node.children.some(numberLineOf)
}

/** Stands for a placeholder while a line is matched. */
const value = '\ufffc'
const number = String.raw`[-+−]?[.,٫]?\p{Nd}(?:[.,٫٬]?\p{Nd})*(?:[eE][-+−]?\d+)?|${value}`
const unit = String.raw`[\p{L}\p{Sc}°‰][^\s±${value}]*(?: [^\s\d±+${value}]+){0,2}`
const pattern = new RegExp(String.raw`^= ?(${number}) ?(%)? ?(?:(?:±|\+/?[-−]) ?(${number}) ?(%)?)? ?(${unit})?$`, 'u')
const forms = 'Write it like `= 12`, `= {{se}} ± 0.05` or `= 9.8 ± 2% m/s²`, with any unit last.'

/** Makes the first such line of a quiz a paragraph of its own, with `data.numberLine`. */
export function findNumberLine(quiz: Block, reporter: Reporter): void {
  const hasChoices = quiz.children.some(isChoices)
  let found = false
  let attempt: Position | undefined
  // What follows the line in its paragraph is inserted while this loop runs, and so is read too.
  for (const [index, node] of quiz.children.entries()) {
    if (node.type !== 'paragraph' || node.data?.directiveLabel || node.data?.numberLine) continue
    const positions = equalsLines(node, reporter)
    const lines = positions.length > 0 ? splitLines(node.children) : []
    const starting = lines.filter(([first]) => first?.type === 'text' && first.value.startsWith('='))
    const line = starting.find(readLine)
    const position = positions[starting.indexOf(line ?? [])] ?? positions[0]
    attempt ??= position
    if (!line || !position) continue
    if (!found && !hasChoices) {
      quiz.children.splice(index, 1, ...split(node, lines, line, position))
      found = true
    } else if (lines.length === 1) {
      const message = `This quiz has ${hasChoices ? 'choices' : 'a number'} for its answer already.`
      const remedy = 'Give each question its own `:::quiz`. To show this line as text, start it with `\\=`.'
      addError(reporter, 'quiz', node, message, remedy)
    }
  }
  if (found || hasChoices) return
  const choices =
    'List them as `- [ ] A wrong answer` and `- [x] The right answer`, or ask for a number with a line `= 12`.'
  if (attempt) addError(reporter, 'quiz', { position: attempt }, 'This line does not give a number.', forms)
  else addError(reporter, 'quiz', quiz, 'This quiz has no choices.', choices)
}

/** Where a paragraph's lines that start with `=` are. In the tree, one that starts with `\=` looks the same. */
function equalsLines(paragraph: Paragraph, reporter: Reporter): Position[] {
  let { line = 1, column = 1, offset = 0 } = paragraph.position?.start ?? {}
  const found: Position[] = []
  for (const text of sourceOf(reporter, paragraph).split('\n')) {
    const point = (at: number): Position['start'] => ({ line, column: column + at, offset: offset + at })
    if (/^[\s>]*=/.test(text)) found.push({ start: point(text.indexOf('=')), end: point(text.length) })
    ;[line, column, offset] = [line + 1, 1, offset + text.length + 1]
  }
  return found
}

function readLine(line: PhrasingContent[]): NumberLine | undefined {
  const placeholders = line.filter((node) => node.type === 'placeholder')
  if (!line.every(({ type }) => type === 'text' || type === 'placeholder')) return undefined
  const text = line.map((node) => (node.type === 'text' ? node.value.replaceAll(value, '?') : value)).join('')
  const [, answer, percent, tolerance, share, unit] = pattern.exec(text.replace(/\s+/g, ' ').trim()) ?? []
  if (!answer) return undefined
  const part = (typed: string): string | Placeholder =>
    typed === value ? (placeholders.shift() as Placeholder) : typed
  // After a value that is 45, `%` is only its unit.
  const isUnit = answer === value && percent
  return {
    answer: part(answer + (isUnit ? '' : (percent ?? ''))),
    tolerance: tolerance && part(tolerance),
    // In `45% ± 2`, both numbers count points.
    isPercent: Boolean(share ?? percent) && !isUnit,
    unit: isUnit ? percent : unit,
  }
}

function split(paragraph: Paragraph, lines: PhrasingContent[][], line: PhrasingContent[], at: Position): Paragraph[] {
  const { start, end } = paragraph.position as Position
  const part = (own: PhrasingContent[][], position: Position): Paragraph[] =>
    own.length > 0 ? [{ type: 'paragraph', children: joinLines(own), position }] : []
  const index = lines.indexOf(line)
  const below = { line: at.end.line + 1, column: 1, offset: (at.end.offset as number) + 1 }
  return [
    ...part(lines.slice(0, index), { start, end: at.start }),
    { type: 'paragraph', children: line, position: at, data: { numberLine: readLine(line) } },
    ...part(lines.slice(index + 1), { start: below, end }),
  ]
}

/** An author's number with English marks, or nothing if it is none, or if its mark may be a decimal's or a group's. */
export function typedAmount(typed: string, lang: string): string | undefined {
  const text = inAscii(typed)
  const marks = marksOf(lang)
  if (marks?.group === '.' && /^[-+]?[1-9]\d{0,2}\.\d{3}%?$/.test(text)) return undefined
  const grouped =
    marks?.decimal === ','
      ? /^[-+]?[1-9]\d{0,2}(?:\.\d{3})+(?=,)|^[-+]?[1-9]\d{0,2}(?:\.\d{3}){2,}/
      : /^[-+]?[1-9]\d{0,2}(?:,\d{2,3})*,\d{3}(?!\d)/
  const plain = text.replace(grouped, (whole) => whole.replace(/[.,]/g, '')).replace(',', '.')
  return !plain.includes(',') && shownNumber(plain) ? plain : undefined
}
