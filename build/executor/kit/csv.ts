import { Mistake } from '../../diagnostic/mistake.ts'
import { nearest } from '../../diagnostic/nearest.ts'
import { columnNames, findHeaderRow } from './csv-header.ts'
import { type Evidence, markFor, marksOf, noEvidence, observe, toNumber } from './csv-numbers.ts'
import { type CsvOptions, checkCsvOptions } from './csv-options.ts'
import { type CsvRecord, eachRecord, firstRecords, separatorNames, withoutPadding } from './csv-records.ts'
import { findSeparator } from './csv-separator.ts'

export type { CsvOptions }

/** A row whose cells are strings, numbers or `null`. Give `readCsv` a row type to have its columns checked. */
// biome-ignore lint/suspicious/noExplicitAny: only the file knows a column's type, and a union would need a cast at every use.
export type CsvRow = Record<string, any>

interface Layout {
  name: string
  text: string
  separator: string
  /** 0 when the options name the columns. */
  headerRow: number
}

export function parseCsv<Row = CsvRow>(source: string, name: string, options: CsvOptions = {}): Row[] {
  checkCsvOptions(options)
  refuseStandIn(source, name)
  const layout = layoutOf(source, name, options)
  const { header, evidence } = survey(layout, typeof options.header === 'object' ? [...options.header] : [])
  const names = columnNames(header, evidence.length, layout.headerRow ? `Row ${layout.headerRow} of ${name}` : 'header')
  for (const column of options.text ?? []) {
    const found = evidence[names.indexOf(column)]
    if (found) found.isText = true
    else throw new Mistake(`${name} has no column "${column}".`, `Did you mean "${nearest(column, names)}"?`)
  }
  const conventions = { ...layout, decimal: options.decimal, shown: marksOf(evidence) }
  const columns = evidence.flatMap((seen, index) => {
    const key = names[index] as string
    return header[index] || seen.hasCells ? [{ key, index, mark: markFor(key, seen, conventions) }] : []
  })

  // Copies of one object share its shape, and have "__proto__" as an ordinary key.
  const blank: CsvRow = Object.fromEntries(columns.map(({ key }) => [key, null]))
  const rows: CsvRow[] = []
  eachRecord(layout.text, layout.separator, ({ row, cells }) => {
    if (row <= layout.headerRow) return
    const object = { ...blank }
    for (const { key, index, mark } of columns) {
      const cell = cells[index] ?? ''
      if (!mark) object[key] = cell
      else if (cell) object[key] = toNumber(cell, mark)
    }
    rows.push(object)
  })
  return rows as Row[]
}

/** What a failed download or checkout leaves under the file's name. */
function refuseStandIn(source: string, name: string): void {
  if (source.startsWith('version https://git-lfs.'))
    throw new Mistake(`${name} is a Git LFS pointer, and not the data.`, 'Fetch the data with `git lfs pull`.')
  if (/^\s*<(?:!doctype html|html)\b/i.test(source))
    throw new Mistake(`${name} is a web page, and not CSV.`, 'Download the raw file again.')
}

function layoutOf(source: string, name: string, options: CsvOptions): Layout {
  const lines = source.replace(/^\ufeff/, '').replace(/\r\r?\n|\r/g, '\n')
  const [declaration = '', declared] = /^"?sep=([^"\n])"?[,;\t ]*$/im.exec(lines.slice(0, lines.indexOf('\n'))) ?? []
  const body = lines.slice(declaration.length)
  const separator = options.separator ?? declared ?? findSeparator(body, name)
  const { header = findHeaderRow(firstRecords(body, separator), name) } = options
  const headerRow = typeof header === 'number' ? header : 0
  return { name, text: withoutPadding(body, separator), separator, headerRow }
}

/** Reads the whole file once, to refuse broken rows and to learn what each column holds. */
function survey(layout: Layout, givenNames: string[]): { header: string[]; evidence: Evidence[] } {
  let header = givenNames
  let named = header.length
  let evidence = header.map(noEvidence)
  eachRecord(layout.text, layout.separator, (record) => {
    const { row, cells, fault } = record
    if (fault) throw brokenQuotes(record, layout.name)
    if (row === layout.headerRow) {
      header = cells.map((cell) => cell.trim())
      named = header.findLastIndex(Boolean) + 1
      evidence = header.map(noEvidence)
    }
    if (row <= layout.headerRow || header.length === 0) return
    if (cells.length < named || cells.findLastIndex(Boolean) >= header.length) throw ragged(record, named, layout)
    for (let index = 0; index < cells.length && index < evidence.length; index++) {
      observe(evidence[index] as Evidence, cells[index] as string, row)
    }
  })
  if (header.length > 0) return { header, evidence }
  if (layout.headerRow === 0) throw new Mistake(`${layout.name} is empty.`, 'Its first row should name the columns.')
  throw new Mistake(`Row ${layout.headerRow} of ${layout.name} is empty.`, 'Give the row that names the columns.')
}

function brokenQuotes({ row, fault }: CsvRecord, name: string): Mistake {
  const cause = fault === 'unclosed' ? 'opens a quote that is never closed' : 'has text after a closing quote'
  return new Mistake(
    `Row ${row} of ${name} ${cause}.`,
    'Put the whole cell in quotes and double each quote inside it, as in "a ""b"" c".',
  )
}

function ragged({ row, cells }: CsvRecord, named: number, { name, separator }: Layout): Mistake {
  const mark = separatorNames[separator] ?? `"${separator}"`
  return new Mistake(
    `Row ${row} of ${name} has ${cells.length} ${cells.length === 1 ? 'cell' : 'cells'}, but the header has ${named}.`,
    cells.length < named
      ? `Keep the ${mark} of each empty cell, so that it is clear which are empty. Remove the row if it is a note.`
      : `Put quotes around a cell that has a ${mark} in it, or name every column in the header.`,
  )
}
