import { Mistake } from '../../diagnostic/mistake.ts'
import { looksNumeric } from './csv-numbers.ts'
import { type CsvRecord, commonest, filled } from './csv-records.ts'

/** The row that names the columns: the first, unless titles or notes stand above it. */
export function findHeaderRow(records: CsvRecord[], name: string): number {
  const usual = commonest(records.map(({ cells }) => filled(cells)).filter((count) => count > 1))
  const header = records.find((_, index) => !isTitle(records, index, usual, name))
  if (!header) return 0
  if (header.fault) return header.row
  const body = records.slice(records.indexOf(header) + 1)
  const rival = body.find((_, index) => isRival(header, body, index))
  if (rival) throw unsure(header, rival, name)
  const numbers = header.cells.filter(looksNumeric)
  if (areLabels(numbers.map(Number)) && !continuesYears(header, body)) return header.row
  throw new Mistake(
    `Row ${header.row} of ${name} should name the columns, but it holds the number ${numbers[0]}.`,
    "If the file has no header, name the columns: readCsv(path, { header: ['x', 'y'] }). " +
      `Otherwise give the header's row, as in { header: ${header.row} }.`,
  )
}

/** Whether a lower row looks so much like a header that the rows above it may be notes of two or more cells. */
function isRival(header: CsvRecord, records: CsvRecord[], index: number): boolean {
  const [record, ...body] = records.slice(index) as [CsvRecord, ...CsvRecord[]]
  if (body.length < 2 || !namesNumbers(record, body)) return false
  const isApart = record.row > (records[index - 1] ?? header).row + 1
  if (isApart && filled(record.cells) > filled(header.cells)) return true
  // Right under a header, a row of words may be its units.
  if (index === 0)
    return header.cells.length === 2 && isYear(Number(header.cells[1])) && header.cells[0]?.includes(' ') === true
  const hasDigits = (cell: string): boolean => /^[-+−]?\d/.test(cell)
  const isWordy = ({ cells }: CsvRecord): boolean => !hasDigits(cells[0] ?? '')
  return records.slice(0, index + 1).every(isWordy) && body.every(({ cells }) => cells.filter(Boolean).every(hasDigits))
}

/** A year above a column of years is one of them. */
function continuesYears({ cells }: CsvRecord, body: CsvRecord[]): boolean {
  const columns = cells.flatMap((cell, column) => (looksNumeric(cell) ? column : []))
  const [column = 0] = columns
  return columns.length === 1 && body.length > 1 && body.every((record) => isYear(Number(record.cells[column])))
}

function isTitle(records: CsvRecord[], index: number, usual: number, name: string): boolean {
  const [record, ...below] = records.slice(index)
  if (!record || record.fault || usual === 0) return false
  const count = filled(record.cells)
  const start = below.findIndex(({ cells }) => filled(cells) >= usual)
  const candidate = below[start]
  if (!candidate) return false
  const body = below.slice(start + 1)
  const isApart = candidate.row - record.row > start + 1 && (body[0]?.row ?? 0) <= candidate.row + 1
  const headsNumbers = namesNumbers(candidate, body)

  if (count >= usual) {
    // A title with commas in it can be as wide as the table.
    if (!(isApart || record.cells[0]?.startsWith('# ')) || !headsNumbers) return false
    throw unsure(record, candidate, name)
  }
  // A bare first line may instead name the only column, whose cells happen to hold commas or semicolons.
  const mayHeadLoneColumn = index === 0 && start === 0 && record.cells.length === 1
  const corner = record.cells.length === candidate.cells.length ? record.cells.findIndex(Boolean) : 0
  // pandas leaves a cell empty for each level of its index.
  const isIndexed = corner > 1 && corner + count === record.cells.length && !headsNumbers && !isApart && start === 0
  if (isIndexed && !candidate.cells.slice(corner).some((cell) => isYear(Number(cell)))) return false
  if (count === 1 && usual > 2 && !mayHeadLoneColumn) return true
  if (corner > 0 && count === usual - 1) return false
  if (headsNumbers) return true
  if (!areLabels(candidate.cells.filter(looksNumeric).map(Number)) || body.length === 0) return false
  const namesYears = usual > 2 && candidate.cells.some(looksNumeric) && !candidate.cells.every(looksNumeric)
  if (isApart || ((count === 1 || count * 2 <= usual) && namesYears)) return true
  if (count === 1) throw unsure(record, candidate, name)
  return false
}

/** Whether the record is all words, above at least one column of numbers. */
function namesNumbers({ cells }: CsvRecord, body: CsvRecord[]): boolean {
  const isNumeric = (column: number): boolean => {
    const values = body.map((record) => record.cells[column] ?? '').filter(Boolean)
    return values.length > 0 && values.every(looksNumeric)
  }
  return !cells.some(looksNumeric) && cells.some((cell, column) => cell !== '' && isNumeric(column))
}

/** Years and counting numbers name columns; other numbers are more likely data. */
function areLabels(numbers: number[]): boolean {
  const [first = 0] = numbers
  return numbers.every(isYear) || (numbers.length > 1 && numbers.every((number, index) => number === first + index))
}

function isYear(number: number): boolean {
  return Number.isInteger(number) && number >= 1500 && number <= 2200
}

function unsure(first: CsvRecord, second: CsvRecord, name: string): Mistake {
  const choices =
    first.cells.length === 1
      ? `If it is a title, use readCsv(path, { header: ${second.row} }). If it names the only column, use { separator: '\\t' }.`
      : `Say which row names the columns: readCsv(path, { header: ${first.row} }) or { header: ${second.row} }.`
  return new Mistake(
    `Row ${first.row} of ${name} could be the header, or a title above a header in row ${second.row}.`,
    choices,
  )
}

/** The name of each column. Those without one are named by position, and dropped later if they are empty too. */
export function columnNames(header: string[], width: number, place: string): string[] {
  const seen = new Map<string, number>()
  return Array.from({ length: width }, (_, index) => {
    const name = header[index] || `column${index + 1}`
    const earlier = seen.get(name)
    if (earlier !== undefined) {
      throw new Mistake(
        `${place} names both column ${earlier + 1} and column ${index + 1} "${name}".`,
        'Give each column a name of its own.',
      )
    }
    seen.set(name, index)
    return name
  })
}
