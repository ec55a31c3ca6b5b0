import type { Code } from 'mdast'
import { nearMiss } from '../shared/nearest.ts'
import type { Cell, CellOptions } from './lesson.ts'
import { hiddenByOption } from './lint/hiding.ts'
import { hidingComments } from './lint/hiding-comments.ts'
import { fenceLine, type Position } from './nodes.ts'
import { lineOf, positionAt } from './places.ts'
import { addError, listed, type Reading } from './reading.ts'
import type { CellDefaults } from './settings.ts'

const flags = new Map(
  Object.entries({
    echo: 'echo',
    output: 'output',
    include: 'include',
    eval: 'eval',
    error: 'error',
    'code-fold': 'codeFold',
    volatile: 'volatile',
  } as const),
)
export const optionNames: string[] = ['caption', 'label', ...flags.keys()]

// Formatters put a space before the bar. A comment that draws a table has no name and colon after it.
export const optionLine = /^\s*\/\/(?:\/?\||\s+\|(?=\s*[\w-]+\s*:))/
export const hideLine = /^\s*\/\/+\s*hide\s*(?:$|[^\p{L}\p{N}\s])/iu
const commentOrString =
  /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|\\.|'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*"|`[^`\\]*(?:\\[\s\S][^`\\]*)*`/g
const otherTools: Record<string, string> = {
  'fig-cap': 'Give it to the figure: `figure(name, source, { caption })`.',
  'fig-alt': 'Give it to the figure: `figure(name, source, { alt })`.',
}

export interface CellHead extends Pick<Cell, 'code' | 'line' | 'options'> {
  /** Where the values of the options stand. */
  positions: Map<string, Position>
}

export function showsCode({ options }: Cell): boolean {
  return options.include && options.echo
}

export function showsOutput({ options }: Cell): boolean {
  return options.include && options.output
}

/** Separates a cell's leading option lines from its code. */
export function readOptions(node: Code, defaults: CellDefaults, reading: Reading): CellHead {
  const { echo = true, output = true, include = true, 'code-fold': codeFold = false } = defaults
  const options: CellOptions = { echo, output, include, eval: true, error: false, codeFold, volatile: false }
  const positions = new Map<string, Position>()
  const lines = node.value.split('\n')
  const first = fenceLine(node) + 1
  const at = (index: number, offset: number, length: number): Position => {
    const shift = lineOf(reading, first + index).length - (lines[index] as string).length
    return positionAt(first + index, shift + offset + 1, length)
  }
  let start = lines.findIndex((line) => line.trim() && !optionLine.test(line) && !hideLine.test(line))
  if (start < 0) start = lines.length
  for (const [index, line] of lines.slice(0, start).entries()) {
    if (optionLine.test(line)) readOption(line, at.bind(null, index), { options, positions }, reading)
  }
  if (lines.slice(0, start).some((line) => hideLine.test(line))) options.include = false

  const code = lines.slice(start).join('\n')
  refuseIdleOptions(code, options, (index, offset, length) => at(start + index, offset, length), reading)
  return { code, line: first + start, options, positions }
}

/** Refuses options below the head, and other comments that ask to hide what `options` leave on the page. */
function refuseIdleOptions(
  code: string,
  options: CellOptions,
  at: (line: number, column: number, length: number) => Position,
  reading: Reading,
): void {
  const bare = withoutStrings(code)
  const lines = bare.split('\n')
  const misplaced = 'This option stands below code, where it has no effect.'
  const move = 'Move it to the top of the cell, above any code or comment.'
  for (const [index, line] of lines.entries()) {
    const column = optionLine.test(line) ? line.search(/\S/) : -1
    if (column >= 0)
      addError(reading, 'cell-option', { position: at(index, column, line.trim().length) }, misplaced, move)
  }
  for (const { option, line, column, length } of hidingComments(bare)) {
    const text = lines[line] as string
    if (optionLine.test(text) || !options.include || !options[option]) continue
    const position = at(line, column, length)
    const spelling = option === 'include' && !/include/i.test(text) ? '// hide' : `//| ${option}: false`
    const remedy = `Make the cell's first line \`${spelling}\`. If it is only a comment, reword it.`
    if (optionLine.test(text.slice(column))) addError(reading, 'cell-option', { position }, misplaced, move)
    else addError(reading, 'cell-option', { position }, 'This line looks like an option, but it has no effect.', remedy)
  }
}

/** Blanks the text of strings, in which `//|` is only text. */
function withoutStrings(code: string): string {
  return code.replace(commentOrString, (token) => (token.startsWith('/') ? token : token.replace(/[^\n]/g, '"')))
}

function readOption(
  line: string,
  at: (offset: number, length: number) => Position,
  { options, positions }: Pick<CellHead, 'options' | 'positions'>,
  reading: Reading,
): void {
  const [head, lead = '', name = '', colon] = /^([^|]*\|\s*)([^\s:=]*)\s*(:\s*)?/.exec(line) ?? ['']
  const value = line.slice(head.length).trim()
  if (!name && !value) return
  const refuse = (position: Position, message: string, remedy: string): void =>
    addError(reading, 'cell-option', { position }, message, remedy)
  const namePosition = at(lead.length, name.length)
  const valuePosition = at(head.length, value.length)
  const flag = flags.get(name)
  if (!optionNames.includes(name)) {
    const meant = nearMiss(name, optionNames)
    const hiding = hiddenByOption(name, value)
    const advice = Object.hasOwn(otherTools, name) ? otherTools[name] : hiding && `Write \`//| ${hiding}: false\`.`
    const remedy = meant ? `Did you mean \`${meant}\`?` : (advice ?? `The options are ${listed(optionNames)}.`)
    refuse(namePosition, `\`${name}\` is not a cell option.`, remedy)
  } else if (!colon || !value) {
    refuse(
      namePosition,
      `The option \`${name}\` needs a colon and a value.`,
      `Write \`//| ${name}: ${flag ? !options[flag] : 'text'}\`.`,
    )
  } else if (positions.has(name)) {
    refuse(namePosition, `The option \`${name}\` is set twice in this cell.`, 'Remove one of the two lines.')
  } else if (flag && value !== 'true' && value !== 'false') {
    const meant = /^(f|no|off|0)/i.test(value) ? false : /^(t|y|on|1)/i.test(value) || !options[flag]
    refuse(
      valuePosition,
      `\`${name}\` must be \`true\` or \`false\`, but it is \`${value}\`.`,
      `Write \`//| ${name}: ${meant}\`.`,
    )
  } else if (name === 'label' && !/^[\p{L}\p{M}\p{Nd}_-]+$/u.test(value)) {
    refuse(valuePosition, `\`${value}\` cannot be a label.`, 'Use only letters, digits, `-` and `_`.')
  } else {
    positions.set(name, valuePosition)
    if (flag) options[flag] = value === 'true'
    else if (name === 'label') options.label = value.normalize()
    else options.caption = value
  }
}
