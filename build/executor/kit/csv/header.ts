import { UserError } from '../../../shared/user-error.ts'
import { isMissing } from './column.ts'
import { kindOf } from './numbers.ts'
import { type CsvRecord, commonest } from './records.ts'

const isNumber = (cell: string): boolean => kindOf(cell) !== 'text'
const isYear = (cell: string): boolean => /^(?:1[5-9]|2[01])\d\d$/.test(cell)
const hasValue = (cell = ''): boolean => cell !== '' && !isMissing(cell)
const extent = ({ cells }: CsvRecord): number => cells.findLastIndex(Boolean) + 1

/** The header's row: the first, unless short rows, such as a title, come before one that is clearly a header. */
export function findHeaderRow(records: CsvRecord[], name: string): number {
  const width = commonest(records.map(extent).filter((count) => count > 1))
  const isShort = (record: CsvRecord): boolean =>
    record.cells.length < width || (record.cells.filter(Boolean).length === 1 && extent(record) < width)
  const isApart = ({ row }: CsvRecord, at: number): boolean =>
    records[at - 1]?.row !== row - 1 && records[at + 1]?.row === row + 1
  const start = records.findIndex((record) => record.badQuote || !isShort(record))
  const [first, ...below] = records.slice(start)
  const table = first && (isApart(first, start) || namesNumbers(first, below)) ? [first, ...below] : records
  const [header, next, ...rest] = table
  if (!header || header.badQuote) return header?.row ?? 0

  const isNarrow = next && extent(header) < width && holdsNames(next, rest)
  const rival = records.find((record, at) => {
    if (record.row <= header.row || extent(record) < width) return false
    const body = records.slice(at + 1)
    // Right under a header, a row of words may be its units.
    const startsData = record !== next && records.every((each) => isDigits(each) === each.row > record.row)
    return isNarrow || ((isApart(record, at) || startsData) && namesNumbers(record, body))
  })
  if (rival) {
    throw new UserError(
      `Row ${header.row} of ${name} could be the header, or a title above a header in row ${rival.row}.`,
      header.cells.length === 1
        ? `If it is a title, use readCsv(path, { header: ${rival.row} }). If it names the only column, use { separator: '\\t' }.`
        : `Say which row names the columns: readCsv(path, { header: ${header.row} }) or { header: ${rival.row} }.`,
    )
  }
  if (holdsNames(header, table.slice(1))) return header.row
  throw new UserError(
    `Row ${header.row} of ${name} should name the columns, but it holds the number ${header.cells.find(isNumber)}.`,
    "If the file has no header, name the columns: readCsv(path, { header: ['x', 'y'] }). " +
      `Otherwise give the header's row, as in { header: ${header.row} }.`,
  )
}

/** Whether a row can be a header: its only numbers are years, beside a name or an empty corner, and unlike the data. */
function holdsNames({ cells }: CsvRecord, body: CsvRecord[]): boolean {
  // pandas numbers the columns that have no names, beside an empty corner.
  if (cells.length > 2 && cells.every((cell, at) => cell === (at === 0 ? '' : String(at - 1)))) return true
  const numbers = cells.filter(isNumber)
  const below = cells.flatMap((cell, at) => (isNumber(cell) ? valuesOf(body, at) : []))
  const alike = below.filter((value) => (numbers.length === 1 ? /^\d{4}$/.test(value) : isYear(value)))
  const standsOut =
    alike.length * 2 <= below.length || cells.some((cell, at) => !isNumber(cell) && heads(cell, body, at))
  return numbers.every(isYear) && standsOut && cells.some((cell, at) => !isNumber(cell) && (cell !== '' || at === 0))
}

function namesNumbers(record: CsvRecord, body: CsvRecord[]): boolean {
  return holdsNames(record, body) && record.cells.some((cell, at) => heads(cell, body, at))
}

/** Whether the cell has text, and all values below it are numbers. */
function heads(cell: string, body: CsvRecord[], column: number): boolean {
  const values = hasValue(cell) ? valuesOf(body, column) : []
  return values.length > 0 && values.every(isNumber)
}

/** Whether every value starts with a digit, as numbers and dates do. */
function isDigits({ cells }: CsvRecord): boolean {
  return cells.filter(hasValue).every((cell) => /^[-+−]?\d/.test(cell))
}

function valuesOf(records: CsvRecord[], column: number): string[] {
  return records.map(({ cells }) => cells[column] ?? '').filter(hasValue)
}
