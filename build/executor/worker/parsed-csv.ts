import { type CsvOptions, type CsvRow, parseCsv } from '../kit/csv/csv.ts'

/** By path and options. A published file never changes. */
const parsed = new Map<string, CsvRow[]>()
/** An input may set the options. */
const mostTables = 20

/** Parses each file once. Every call gets rows of its own, whose cells are primitives. */
export function parseCsvOnce<Row>(text: string, path: string, options?: CsvOptions): Row[] {
  const key = JSON.stringify([path, options])
  const rows = parsed.get(key) ?? parseCsv(text, path, options)
  if (parsed.size < mostTables) parsed.set(key, rows)
  return rows.map((row) => ({ ...row }) as Row)
}
