import { Mistake } from '../../diagnostic/mistake.ts'
import { nearest } from '../../diagnostic/nearest.ts'

/** Needed only where a file can be read in two ways; the error then names the option. */
export interface CsvOptions {
  /** The character between cells. */
  separator?: string
  /** The decimal mark. */
  decimal?: '.' | ','
  /** The row that names the columns, counted from 1, or the names themselves for a file without such a row. */
  header?: number | readonly string[]
  /** Columns to keep as text, though they look like numbers. */
  text?: readonly string[]
}

export function checkCsvOptions(options: CsvOptions): void {
  if (typeof options !== 'object' || options === null) {
    throw new Mistake("readCsv's options must be an object.", "Write them as in readCsv(path, { separator: ';' }).")
  }
  const { separator, decimal, header, text } = options
  const rules: Record<string, [holds: boolean, expected: string]> = {
    separator: [typeof separator === 'string' && /^[^"\r\n]$/.test(separator), "one character, such as ';'"],
    decimal: [decimal === '.' || decimal === ',', "'.' or ','"],
    header: [isNames(header) || (Number.isInteger(header) && Number(header) > 0), 'a row number or an array of names'],
    text: [isNames(text), 'an array of column names'],
  }
  for (const [name, value] of Object.entries(options)) {
    const rule = Object.hasOwn(rules, name) && rules[name]
    if (!rule) {
      const meant = name === 'delimiter' ? 'separator' : nearest(name, Object.keys(rules), 3)
      const remedy = meant ? `Did you mean "${meant}"?` : `Its options are ${Object.keys(rules).join(', ')}.`
      throw new Mistake(`readCsv has no option "${name}".`, remedy)
    }
    if (value !== undefined && !rule[0]) throw new Mistake(`readCsv cannot use this "${name}".`, `Give ${rule[1]}.`)
  }
}

function isNames(value: unknown): boolean {
  return Array.isArray(value) && value.every((name) => typeof name === 'string')
}
