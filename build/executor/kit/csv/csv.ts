import { nearest } from '../../../shared/nearest.ts'
import { UserError } from '../../../shared/user-error.ts'
import type { CsvOptions } from '../read-options.ts'
import { type Column, isText, observe, readerOf } from './column.ts'
import { findHeaderRow } from './header.ts'
import { type CsvRecord, eachRecord, firstRecords, plainQuote, separatorNames, withoutPadding } from './records.ts'
import { findSeparator } from './separator.ts'

export type { CsvOptions }

/** A row whose cells are strings, numbers or `null`. Give `readCsv` a row type to have its columns checked. */
// biome-ignore lint/suspicious/noExplicitAny: only the file knows a column's type, and a union would need a cast at every use.
export type CsvRow = Record<string, any>

/** `headerRow` is 0 when the options name the columns. */
type Layout = { name: string; text: string; separator: string; headerRow: number }

export function parseCsv<Row = CsvRow>(source: string, name: string, options: CsvOptions = {}): Row[] {
  refuseNonData(source, name)
  const layout = layoutOf(source, name, options)
  const { header, columns } = scanRows(layout, options)
  const names = columns.map((column) => column.name)
  const unknown = options.text?.find((column) => !names.includes(column))
  if (unknown !== undefined)
    throw new UserError(`${name} has no column "${unknown}".`, `Did you mean "${nearest(unknown, names)}"?`)
  const isPointAmbiguous =
    layout.separator === ';' || columns.some((each) => each.samples[','] && !isText(each, options))
  const fields = columns.flatMap((column, index) => {
    const isUsed = header[index] || column.numbers + column.texts + column.marks.size > 0
    return isUsed ? [{ key: column.name, index, read: readerOf(column, name, options, isPointAmbiguous) }] : []
  })

  // Copies of one object share V8's hidden class, and have "__proto__" as an ordinary key.
  const blank: CsvRow = Object.fromEntries(fields.map(({ key }) => [key, null]))
  const rows: CsvRow[] = []
  eachRecord(layout.text, layout.separator, ({ row, cells }) => {
    if (row <= layout.headerRow) return
    const object = { ...blank }
    for (const { key, index, read } of fields) object[key] = read(cells[index] ?? '')
    rows.push(object)
  })
  return rows as Row[]
}

/** What a failed download or checkout leaves under the file's name. */
function refuseNonData(source: string, name: string): void {
  if (source.startsWith('version https://git-lfs.'))
    throw new UserError(`${name} is a Git LFS pointer, and not the data.`, 'Fetch the data with `git lfs pull`.')
  if (/^\s*<(?:!doctype html|html)\b/i.test(source))
    throw new UserError(`${name} is a web page, and not CSV.`, 'Download the raw file again.')
}

function layoutOf(source: string, name: string, options: CsvOptions): Layout {
  const lines = source.replace(/^\ufeff/, '').replace(/\r\r?\n|\r/g, '\n')
  const [declaration = '', declared] = /^"?sep=([^"\n])"?[,;\t ]*$/im.exec(lines.slice(0, lines.indexOf('\n'))) ?? []
  const body = (options.quotes === false ? lines.replaceAll('"', plainQuote) : lines).slice(declaration.length)
  const separator = options.separator ?? declared ?? findSeparator(body, name)
  const { header = findHeaderRow(firstRecords(body, separator), name) } = options
  return { name, text: withoutPadding(body, separator), separator, headerRow: typeof header === 'number' ? header : 0 }
}

/** Reads the whole file once, to refuse broken rows and to learn what each column holds. */
function scanRows(layout: Layout, options: CsvOptions): { header: readonly string[]; columns: Column[] } {
  const { name, separator, headerRow } = layout
  let header = typeof options.header === 'object' ? options.header : []
  let named = header.length
  let columns = columnsOf(header, 'header')
  // Only commas and semicolons come with a convention that quotes may span rows.
  const areQuotesAmbiguous = options.quotes === undefined && !',;'.includes(separator)
  eachRecord(layout.text, separator, (record) => {
    const { row, cells, badQuote } = record
    if (badQuote) throw quoteError(record, name)
    if (row === headerRow) {
      header = cells.map((cell) => cell.trim())
      named = header.findLastIndex(Boolean) + 1
      columns = columnsOf(header, `Row ${row} of ${name}`)
    }
    if (row <= headerRow || header.length === 0) return
    if (areQuotesAmbiguous) refuseSwallowedRows(record, named, layout)
    if (cells.length < named || cells.findLastIndex(Boolean) >= header.length) throw ragged(record, named, layout)
    for (let at = 0; at < cells.length && at < columns.length; at++)
      observe(columns[at] as Column, cells[at]?.trim() ?? '', row, options)
  })
  if (header.length > 0) return { header, columns }
  if (headerRow === 0) throw new UserError(`${name} is empty.`, 'Its first row should name the columns.')
  throw new UserError(`Row ${headerRow} of ${name} is empty.`, 'Give the row that names the columns.')
}

/** Columns without a name are named by position, and dropped later if they are empty too. */
function columnsOf(header: readonly string[], place: string): Column[] {
  const seen = new Map<string, number>()
  return header.map((cell, index) => {
    const name = cell || `column${index + 1}`
    const earlier = seen.get(name)
    if (earlier) {
      const message = `${place} names both column ${earlier} and column ${index + 1} "${name}".`
      throw new UserError(message, 'Give each column a name of its own.')
    }
    seen.set(name, index + 1)
    return { name, numbers: 0, texts: 0, samples: {}, strays: new Map(), marks: new Set() }
  })
}

function quoteError({ row, badQuote }: CsvRecord, name: string): UserError {
  const cause = badQuote === 'unclosed' ? 'opens a quote that is never closed' : 'has text after a closing quote'
  return new UserError(
    `Row ${row} of ${name} ${cause}.`,
    'Put the whole cell in quotes and double each quote inside it, as in "a ""b"" c". ' +
      'If no quote in the file encloses a cell, use readCsv(path, { quotes: false }).',
  )
}

function refuseSwallowedRows({ row, cells }: CsvRecord, named: number, { name, separator }: Layout): void {
  if (named < 2 || !cells.some((cell) => cell.includes('\n'))) return
  const lines = cells.join(separator).split('\n').filter(Boolean)
  if (lines.some((line) => line.split(separator).length < named)) return
  throw new UserError(
    `Row ${row} of ${name} opens a quote that spans ${lines.length} lines, each of which could be a row.`,
    'If they are rows, use readCsv(path, { quotes: false }). If they are one cell, use { quotes: true }.',
  )
}

function ragged({ row, cells }: CsvRecord, named: number, { name, separator }: Layout): UserError {
  const mark = separatorNames[separator] ?? `"${separator}"`
  return new UserError(
    `Row ${row} of ${name} has ${cells.length} ${cells.length === 1 ? 'cell' : 'cells'}, but the header has ${named}.`,
    cells.length < named
      ? `Keep the ${mark} of each empty cell, so that it is clear which are empty. Remove the row if it is a note.`
      : `Put quotes around a cell that has a ${mark} in it, or name every column in the header.`,
  )
}
