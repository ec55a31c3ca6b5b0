import { nearest } from '../../shared/nearest.ts'
import { checkOptions, type FunctionOptions, isObject, isString, typeName } from '../../shared/options.ts'
import { isUserError, UserError } from '../../shared/user-error.ts'
import type { TableOutput } from '../recording.ts'
import { formatValue } from './format.ts'
import { outputLimit, TooMuchOutput } from './recorder.ts'

export interface TableOptions {
  caption?: string
  /** Format specs by column, such as `{ accuracy: '.1%' }`. */
  format?: Record<string, string>
}

const tableOptions: FunctionOptions = {
  owner: 'The table',
  usage: "Write them as in { caption: 'Marks', format: { mark: '.1f' } }.",
  rules: { caption: { accepts: isString, expected: 'a string' }, format: { accepts: isObject, expected: 'an object' } },
}

type Row = Record<string, unknown>

export function makeTable(rows: readonly object[], options: TableOptions = {}): TableOutput {
  const names = columnsOf(rows)
  // Even an empty cell takes a byte of the output limit, so a huge table is refused before it is formatted.
  if (rows.length * names.length > outputLimit) throw new TooMuchOutput()
  checkOptions(options, tableOptions)
  const specs = new Map(Object.entries(options.format ?? {}))
  const unknown = [...specs.keys()].find((name) => !names.includes(name))
  if (unknown !== undefined && names.length > 0) {
    const remedy = `Did you mean "${nearest(unknown, names)}"?`
    throw new UserError(`The table has a format for "${unknown}", but no such column.`, remedy)
  }
  const cells = (rows as Row[]).map((row) => names.map((name) => (Object.hasOwn(row, name) ? row[name] : undefined)))
  return {
    kind: 'table',
    ...(options.caption ? { caption: options.caption } : {}),
    columns: names.map((name, column) => ({ name, numeric: isNumeric(cells.map((row) => row[column])) })),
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

function isNumeric(column: unknown[]): boolean {
  return column.some(isNumber) && column.every((value) => isNumber(value) || isEmpty(value))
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
