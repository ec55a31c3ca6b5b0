import { nearest } from '../../shared/nearest.ts'
import { checkOptions, type FunctionOptions, isObject, isString, typeName } from '../../shared/options.ts'
import { isUserError, UserError } from '../../shared/user-error.ts'
import type { TableOutput } from '../recording.ts'
import { formatValue } from './format.ts'
import { outputLimit, TooMuchOutput } from './recorder.ts'

export interface TableOptions {
  /** Gives the table a number, and lets the prose refer to it as `@tbl-name`. */
  name?: string
  /** Inline Markdown, which may hold formulas and placeholders. */
  caption?: string
  /** Headings by column, in inline Markdown, such as `{ b1: '$\\beta_1$' }`. */
  labels?: Record<string, string>
  /** Format specs by column, such as `{ accuracy: '.1%' }`. */
  format?: Record<string, string>
}

const text = { accepts: isString, expected: 'a string' }
const byColumn = { accepts: isObject, expected: 'an object' }

const tableOptions: FunctionOptions = {
  owner: 'The table',
  usage: "Write them as in { caption: 'Marks', format: { mark: '.1f' } }.",
  rules: { name: text, caption: text, labels: byColumn, format: byColumn },
}

type Row = Record<string, unknown>

export function makeTable(rows: readonly object[], options: TableOptions = {}): TableOutput {
  const names = columnsOf(rows)
  // Even an empty cell takes a byte of the output limit, so a huge table is refused before it is formatted.
  if (rows.length * names.length > outputLimit) throw new TooMuchOutput()
  checkOptions(options, tableOptions)
  const specs = textsByColumn('format', options.format, names)
  const labels = textsByColumn('label', options.labels, names)
  const cells = (rows as Row[]).map((row) => names.map((name) => (Object.hasOwn(row, name) ? row[name] : undefined)))
  return {
    kind: 'table',
    ...(options.name === undefined ? {} : { name: options.name.normalize() }),
    ...(options.caption ? { caption: options.caption } : {}),
    columns: names.map((name, column) => ({
      name,
      ...(labels.has(name) && { label: labels.get(name) }),
      ...numbersIn(cells.map((row) => row[column])),
    })),
    rows: cells.map((row, index) =>
      names.map((name, column) => {
        try {
          return cellText(row[column], specs.get(name))
        } catch (thrown) {
          if (!isUserError(thrown)) throw thrown
          throw new UserError(`Row ${index + 1} of the table, column "${name}": ${thrown.message}`, thrown.remedy)
        }
      }),
    ),
  }
}

function textsByColumn(what: string, given: Record<string, string> | undefined, names: string[]): Map<string, string> {
  const entries = Object.entries(given ?? {}).filter(([, value]) => value !== undefined)
  for (const [name, value] of entries) {
    if (names.length > 0 && !names.includes(name)) {
      const remedy = `Did you mean "${nearest(name, names)}"?`
      throw new UserError(`The table has a ${what} for "${name}", but no such column.`, remedy)
    }
    if (!isString(value))
      throw new UserError(`The table's ${what} for "${name}" is ${typeName(value)}.`, 'Give a string.')
  }
  return new Map(entries)
}

function columnsOf(rows: readonly unknown[]): string[] {
  if (!Array.isArray(rows)) throw new UserError(`table() needs an array, but got ${typeName(rows)}.`, remedyFor(rows))
  const names = new Set<string>()
  for (const [index, row] of rows.entries()) {
    if (!isObject(row)) {
      throw new UserError(`Row ${index + 1} of the table is ${typeName(row)}, so it names no columns.`, remedyFor(row))
    }
    for (const name of Object.keys(row)) names.add(name)
  }
  return [...names]
}

function cellText(value: unknown, spec?: string): string {
  if (isEmpty(value)) return ''
  if (typeof value === 'number' && !Number.isFinite(value)) return String(value)
  if (isNumber(value) || typeof value === 'string' || typeof value === 'boolean') return formatValue(value, spec)
  if (Array.isArray(value) || value instanceof Set) return [...value].map((item) => cellText(item, spec)).join(', ')
  if (value instanceof Date) return formatValue(dateText(value), spec)
  throw new UserError(
    `A table cannot show ${typeName(value)}.`,
    'Turn it into a string or a number, or leave the column out.',
  )
}

function dateText(date: Date): string {
  if (Number.isNaN(date.getTime())) return 'Invalid Date'
  return date
    .toISOString()
    .replace(/(?:T00:00:00)?\.000Z$|Z$/, '')
    .replace('T', ' ')
}

function numbersIn(column: unknown[]): Pick<TableOutput['columns'][number], 'numeric' | 'numbers'> {
  if (column.some(isNumber) && column.every((value) => isNumber(value) || isEmpty(value))) return { numeric: true }
  const numbers = column.flatMap((value, row) => (isNumber(value) || listsNumbers(value) ? row : []))
  return { numeric: false, ...(numbers.length > 0 && { numbers }) }
}

function listsNumbers(value: unknown): boolean {
  if (!Array.isArray(value) && !(value instanceof Set)) return false
  return [...value].every((item) => isNumber(item) || isEmpty(item) || listsNumbers(item))
}

function isNumber(value: unknown): value is number | bigint {
  return typeof value === 'number' || typeof value === 'bigint'
}

function isEmpty(value: unknown): boolean {
  return value === null || value === undefined || value === ''
}

function remedyFor(value: unknown): string {
  if (value instanceof Promise) return 'Put await before the call that gives it.'
  return "Give it one object a row, as in table([{ name: 'Asha', mark: 12 }])."
}
