import type { Code } from 'mdast'
import { type OptionTable, optionError, type Rule } from '../shared/options.ts'
import { hiddenByOption } from './hiding/words.ts'
import type { Cell, CellDefaults, CellOptions } from './lesson.ts'
import type { Position } from './nodes.ts'
import { positionInCode } from './places.ts'
import { addError, listed, type Reporter } from './reporter.ts'

/** The boolean options, and their fields in `CellOptions`. */
export const flags = new Map(
  Object.entries({
    echo: 'echo',
    output: 'output',
    include: 'include',
    eval: 'eval',
    error: 'error',
    'code-fold': 'codeFold',
    volatile: 'volatile',
    cache: 'cache',
  } as const),
)

const flagRule: Rule = { accepts: (value) => value === 'true' || value === 'false', expected: '`true` or `false`' }
export const isLabel = (value: unknown): boolean => /^[\p{L}\p{M}\p{Nd}_-]+$/u.test(String(value))
const rules: Record<string, Rule> = {
  caption: { accepts: () => true, expected: 'text' },
  label: { accepts: isLabel, expected: 'letters, digits, `-` and `_`' },
  ...Object.fromEntries([...flags.keys()].map((name) => [name, flagRule])),
}
export const optionNames = Object.keys(rules)

const quartoAdvice = new Map([
  ['fig-cap', 'Give it to the figure: `figure(name, source, { caption })`.'],
  ['fig-alt', 'Give it to the figure: `figure(name, source, { alt })`.'],
])

// Formatters put a space before the bar. A comment that draws a table has no name and colon after it.
export const optionLine = /^\s*\/\/(?:\/?\||\s+\|(?=\s*[\w-]+\s*:))/
export const hideLine = /^\s*\/\/+\s*hide\s*(?:$|[^\p{L}\p{N}\s])/iu

export function showsCode({ options }: Cell): boolean {
  return options.include && options.echo
}

export function showsOutput({ options }: Cell): boolean {
  return options.include && options.output
}

/** A cell's leading lines that are options, `// hide` or blank. */
export function headOf(lines: string[]): string[] {
  const end = lines.findIndex((line) => line.trim() && !optionLine.test(line) && !hideLine.test(line))
  return end < 0 ? lines : lines.slice(0, end)
}

interface ParsedCell extends Pick<Cell, 'code' | 'line' | 'options'> {
  /** Where the values of the options are. */
  positions: Map<string, Position>
}

/** Separates a cell's option lines from its code. */
export function readOptions(node: Code, defaults: CellDefaults, reporter: Reporter): ParsedCell {
  const { echo = true, output = true, include = true, 'code-fold': codeFold = false } = defaults
  const options: CellOptions = {
    echo,
    output,
    include,
    eval: true,
    error: false,
    codeFold,
    volatile: false,
    cache: false,
  }
  const lines = node.value.split('\n')
  const first = (node.position?.start.line ?? 1) + 1
  const head = headOf(lines)
  const code = lines.slice(head.length).join('\n')
  const cell: ParsedCell = { code, line: first + head.length, options, positions: new Map() }
  for (const [index, line] of head.entries()) if (optionLine.test(line)) readOption(line, first + index, cell, reporter)
  if (head.some((line) => hideLine.test(line))) options.include = false
  return cell
}

function readOption(text: string, line: number, { options, positions }: ParsedCell, reporter: Reporter): void {
  const [start, lead = '', name = '', colon] = /^([^|]*\|\s*)([^\s:=]*)\s*(:\s*)?/.exec(text) ?? ['']
  const value = text.slice(start.length).trim()
  if (!name && !value) return
  const atName = { position: positionInCode(reporter, line, text, lead.length, name.length) }
  const atValue = { position: positionInCode(reporter, line, text, start.length, value.length) }
  const flag = flags.get(name)
  const opposite = flag && !options[flag]
  const isKnown = optionNames.includes(name)
  const error = optionError(tableFor(value, opposite), name, value)
  if (isKnown && (!colon || !value)) {
    const remedy = `Write \`//| ${name}: ${opposite ?? 'text'}\`.`
    addError(reporter, 'cell-option', atName, `The option \`${name}\` needs a colon and a value.`, remedy)
  } else if (positions.has(name)) {
    const message = `The option \`${name}\` is set twice in this cell.`
    addError(reporter, 'cell-option', atName, message, 'Remove one of the two lines.')
  } else if (error) addError(reporter, 'cell-option', isKnown ? atValue : atName, error.message, error.remedy)
  else {
    positions.set(name, atValue.position)
    if (flag) options[flag] = value === 'true'
    else if (name === 'label') options.label = value.normalize()
    else options.caption = value
  }
}

/** The remedies guess what `value` was meant to say. For a flag, the last guess is the `opposite` of its default. */
function tableFor(value: string, opposite: boolean | undefined): OptionTable {
  return {
    rules,
    unknown(name) {
      const hiding = hiddenByOption(name, value)
      const advice = quartoAdvice.get(name) ?? (hiding && `Write \`//| ${hiding}: false\`.`)
      return [`\`${name}\` is not a cell option.`, advice ?? `The options are ${listed(optionNames)}.`]
    },
    wrong(name, _, { expected }) {
      if (name === 'label') return [`\`${value}\` cannot be a label.`, `Use only ${expected}.`]
      const meant = /^(f|no|off|0)/i.test(value) ? false : /^(t|y|on|1)/i.test(value) || opposite
      return [`\`${name}\` must be ${expected}, but it is \`${value}\`.`, `Write \`//| ${name}: ${meant}\`.`]
    },
  }
}
