import type { Code } from 'mdast'
import { nearMiss } from '../diagnostic/nearest.ts'
import type { Cell, CellOptions } from './lesson.ts'
import { fenceLine, type Position } from './nodes.ts'
import { lineOf, positionAt } from './places.ts'
import { fault, listed, type Reading } from './reading.ts'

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
/** Lines that would hide something in another spelling: Python's, a block comment, an option without its bar or colon. */
const misspeltHiding =
  /^\s*(?:(?:#|\/\*+)\s*(hide)\s*(?:\*\/\s*)?|(?:#|\/\/+|\/\*+)[\s|｜!]*(echo|include|output|eval)\s*[:=\s]\s*false\s*(?:\*\/\s*)?)$/i
const trailingOption = /\S\s+\/\/\|\s*(?:echo|include|output|eval)\s*:\s*false\s*$/
const commentOrString = /\/\/.*|\/\*[\s\S]*?\*\/|'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*"|`[^`\\]*(?:\\[\s\S][^`\\]*)*`/g
const otherTools: Record<string, string> = {
  'fig-cap': 'Give it to the figure: `figure(name, source, { caption })`.',
  'fig-alt': 'Give it to the figure: `figure(name, source, { alt })`.',
  hide: 'Write `//| include: false`.',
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
export function readOptions(node: Code, reading: Reading): CellHead {
  const options: CellOptions = {
    echo: true,
    output: true,
    include: true,
    eval: true,
    error: false,
    codeFold: false,
    volatile: false,
  }
  const positions = new Map<string, Position>()
  const lines = node.value.split('\n')
  const first = fenceLine(node) + 1
  let start = lines.findIndex((line) => line.trim() && !optionLine.test(line) && !hideLine.test(line))
  if (start < 0) start = lines.length
  const firstCode = lines.findIndex((line) => !/^\s*(?:$|\/[/*]|#)/.test(line))
  let bare: string[] | undefined
  for (const [index, line] of lines.entries()) {
    const isOption = optionLine.test(line) || trailingOption.test(line)
    const meant = !isOption && index >= start && (firstCode < 0 || index < firstCode) ? hidingMeant(line) : undefined
    if (!isOption && !meant) continue
    const shift = lineOf(reading, first + index).length - line.length
    const at = (offset: number, length: number): Position => positionAt(first + index, shift + offset + 1, length)
    if (index < start) readOption(line, at, { options, positions }, reading)
    else if (meant) {
      const position = at(line.search(/\S/), line.trim().length)
      const remedy = `Make the cell's first line \`${meant}\`.`
      fault(reading, { position }, 'This line looks like an option, but it has no effect.', remedy)
    } else {
      bare ??= withoutTemplates(node.value).split('\n')
      const offset = bare[index]?.search(/\/\/+\s*\|/) ?? -1
      if (offset < 0) continue
      const position = at(offset, line.trimEnd().length - offset)
      fault(
        reading,
        { position },
        'This option stands below code, where it has no effect.',
        'Move it to the top of the cell, above any code or comment.',
      )
    }
  }
  if (lines.slice(0, start).some((line) => hideLine.test(line))) options.include = false
  return { code: lines.slice(start).join('\n'), line: first + start, options, positions }
}

/** The option that a comment at the top of a cell was probably meant to be. */
function hidingMeant(line: string): string | undefined {
  const [, hide, name] = misspeltHiding.exec(line) ?? []
  if (name) return `//| ${name.toLowerCase()}: false`
  return hide || /^\s*\/\/+\s*hide(?:\s*$|:|\s+[-–—]\s)/i.test(line) ? '// hide' : undefined
}

/** Blanks the text of template strings, in which `//|` is only text. */
function withoutTemplates(code: string): string {
  return code.replace(commentOrString, (token) => (token.startsWith('`') ? token.replace(/[^\n]/g, ' ') : token))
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
    fault(reading, { position }, message, remedy)
  const namePosition = at(lead.length, name.length)
  const valuePosition = at(head.length, value.length)
  const flag = flags.get(name)
  if (!optionNames.includes(name)) {
    const meant = nearMiss(name, optionNames)
    const advice = Object.hasOwn(otherTools, name) ? otherTools[name] : undefined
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
