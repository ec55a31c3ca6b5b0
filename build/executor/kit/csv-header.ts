import { Mistake } from '../../diagnostic/mistake.ts'
import { looksNumeric } from './csv-numbers.ts'
import { type CsvRecord, commonest, filled } from './csv-records.ts'

/** The row that names the columns: the first, unless titles or notes stand above it. */
export function findHeaderRow(records: CsvRecord[], name: string): number {
  const usual = commonest(records.map(({ cells }) => filled(cells)).filter((count) => count > 1))
  const header = records.find((_, index) => !isTitle(records, index, usual, name))
  if (!header) return 0
  const numbers = header.cells.filter(looksNumeric)
  if (header.fault || areLabels(numbers.map(Number))) return header.row
  throw new Mistake(
    `Row ${header.row} of ${name} should name the columns, but it holds the number ${numbers[0]}.`,
    "If the file has no header, name the columns: readCsv(path, { header: ['x', 'y'] }). " +
      `Otherwise give the header's row, as in { header: ${header.row} }.`,
  )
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
    if (!isApart || !headsNumbers) return false
    throw unsure(record, candidate, name)
  }
  // A bare first line may instead name the only column, whose cells happen to hold commas or semicolons.
  const mayHeadLoneColumn = index === 0 && start === 0 && record.cells.length === 1
  if (count === 1 && usual > 2 && !mayHeadLoneColumn) return true
  const hasCorner = !record.cells[0] && record.cells.length === candidate.cells.length && count === usual - 1
  if (hasCorner) return false
  if (headsNumbers) return true
  if (!areLabels(candidate.cells.filter(looksNumeric).map(Number)) || body.length === 0) return false
  const namesYears = usual > 2 && candidate.cells.some(looksNumeric) && !candidate.cells.every(looksNumeric)
  if (isApart || (count === 1 && namesYears)) return true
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
  const isYear = (number: number): boolean => Number.isInteger(number) && number >= 1500 && number <= 2200
  return numbers.every(isYear) || (numbers.length > 1 && numbers.every((number, index) => number === first + index))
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
