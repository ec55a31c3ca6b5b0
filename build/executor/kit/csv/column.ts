import { UserError } from '../../../shared/user-error.ts'
import type { CsvOptions } from '../read-options.ts'
import { type DecimalMark, kindOf, toNumber } from './numbers.ts'

const usualMissing = ['NA', 'N/A', 'NaN', 'NULL', 'None', '#N/A', '-', '–', '.', '..', '?']
/** A column with more distinct texts than this holds codes, however many of them are numbers. */
const maxStrays = 3

/** Counts and samples of a column's cells, from which its type is decided. */
export interface Column {
  name: string
  numbers: number
  texts: number
  /** A cell of each kind, with its row. */
  samples: Partial<Record<ReturnType<typeof kindOf>, [cell: string, row: number]>>
  /** The first row of each distinct cell that is not a number. */
  strays: Map<string, number>
  /** The marks of a missing value, as they are written here. */
  marks: Set<string>
}

type Reader = (cell: string) => string | number | null

export function isMissing(cell: string, marks: readonly string[] = usualMissing): boolean {
  return marks.some((mark) => mark.length === cell.length && mark.toLowerCase() === cell.toLowerCase())
}

export function observe(column: Column, cell: string, row: number, { missing, decimal }: CsvOptions): void {
  if (cell === '' || column.strays.size > maxStrays) return
  const found = kindOf(cell)
  if ((missing || found === 'text') && isMissing(cell, missing)) return void column.marks.add(cell)
  const kind = decimal && found === (decimal === '.' ? ',' : '.') ? 'text' : found
  if (!column.samples[kind] || (kind === 'either' && cell.includes(','))) column.samples[kind] = [cell, row]
  const isStray = kind === 'text' || kind === 'code'
  if (isStray) column.texts++
  else column.numbers++
  if (isStray && !column.strays.has(cell)) column.strays.set(cell, row)
}

export function isText({ name, numbers, texts, samples, strays, marks }: Column, options: CsvOptions): boolean {
  if (options.text?.includes(name) || (samples.code && !samples.either && !samples['.'] && !samples[','])) return true
  // In a column with no numbers, NA may be Namibia.
  if (texts === 0) return numbers === 0 && marks.size > 0 && !options.missing
  return strays.size > maxStrays || numbers <= texts
}

/** How the column's cells become values. With `isPointAmbiguous`, 1.234 may well be over a thousand. */
export function readerOf(column: Column, file: string, options: CsvOptions, isPointAmbiguous: boolean): Reader {
  if (isText(column, options)) return String
  const mark = markOf(column, file, options, isPointAmbiguous)
  // -999 is missing as -999.0 too.
  const sentinels = options.missing?.filter((cell) => kindOf(cell) === 'whole').map(Number)
  return (padded) => {
    const cell = padded.trim()
    if (cell === '' || (column.marks.size > 0 && column.marks.has(cell))) return null
    return sentinels?.includes(toNumber(cell, mark)) ? null : toNumber(cell, mark)
  }
}

function markOf(column: Column, file: string, options: CsvOptions, isPointAmbiguous: boolean): DecimalMark {
  const { name, strays, marks } = column
  const { either, '.': point, ',': comma } = column.samples
  const asText = `keep the column as text with readCsv(path, { text: ${JSON.stringify([...(options.text ?? []), name])} })`
  const [[cell, row = 0] = []] = strays
  if (cell) {
    const missing = JSON.stringify([...(options.missing ?? marks), ...strays.keys()])
    const isTop = Object.values(column.samples).every(([, first]) => first >= row)
    throw new UserError(
      `Row ${row} of ${file} has ${JSON.stringify(cell)} in column "${name}", which otherwise holds numbers.`,
      `Correct the cell, or ${asText}, or read such cells as null with { missing: ${missing} }.` +
        (isTop ? ` For a title above a header in row ${row}, use { header: ${row} }.` : ''),
    )
  }
  if (point && comma) {
    const cause = `Column "${name}" of ${file} has ${point[0]} in row ${point[1]}, but ${comma[0]} in row ${comma[1]}.`
    throw new UserError(cause, `Use one decimal mark throughout, or ${asText}.`)
  }
  const mark = options.decimal ?? (comma && ',') ?? (point && '.')
  if (mark || !either || !(isPointAmbiguous || either[0].includes(','))) return mark ?? '.'
  const [ifPoint, ifComma] = [toNumber(either[0], '.'), toNumber(either[0], ',')]
  throw new UserError(
    `Row ${either[1]} of ${file} has ${either[0]} in column "${name}", which could mean ${ifPoint} or ${ifComma}.`,
    `Give the decimal mark: readCsv(path, { decimal: '.' }) for ${ifPoint}, or { decimal: ',' } for ${ifComma}.`,
  )
}
