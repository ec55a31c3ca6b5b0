import { nearest } from '../../shared/nearest.ts'
import { UserError } from '../../shared/user-error.ts'
import type { TextOptions } from './text.ts'

/** Needed only where a file can be read in two ways; the error then names the option. */
export interface CsvOptions extends TextOptions {
  /** The character between cells. */
  separator?: string
  /** Whether `"` encloses cells, or is an ordinary character. */
  quotes?: boolean
  /** The decimal mark. */
  decimal?: '.' | ','
  /** The row that names the columns, counted from 1, or the names themselves for a file without such a row. */
  header?: number | readonly string[]
  /** Columns to keep as text, though they look like numbers. */
  text?: readonly string[]
  /** What stands for a missing value among numbers, in place of the usual marks such as `NA`. */
  missing?: readonly string[]
}

export type Reader = 'readCsv' | 'readJson' | 'readText'

export function checkReadOptions(reader: Reader, options: CsvOptions): void {
  if (typeof options !== 'object' || options === null) {
    throw new UserError(
      `${reader}'s options must be an object.`,
      `Write them as in ${reader}(path, { encoding: 'utf-16' }).`,
    )
  }
  const { encoding, separator, quotes, decimal, header, text, missing } = options
  const rules: Record<string, [holds: boolean, expected: string]> = {
    encoding: [typeof encoding === 'string', "a name, such as 'windows-1252'"],
    separator: [typeof separator === 'string' && /^[^"\r\n]$/.test(separator), "one character, such as ';'"],
    quotes: [typeof quotes === 'boolean', 'true or false'],
    decimal: [decimal === '.' || decimal === ',', "'.' or ','"],
    header: [isTexts(header) || (Number.isInteger(header) && Number(header) > 0), 'a row number or an array of names'],
    text: [isTexts(text), 'an array of column names'],
    missing: [isTexts(missing), "an array of strings, such as ['NA', '-999']"],
  }
  const known = reader === 'readCsv' ? Object.keys(rules) : ['encoding']
  for (const [name, value] of Object.entries(options)) {
    const rule = known.includes(name) && rules[name]
    if (!rule) {
      const meant = nearest(name === 'delimiter' ? 'separator' : name, known, 3)
      throw new UserError(
        `${reader} has no option "${name}".`,
        meant ? `Did you mean "${meant}"?` : `It takes ${known.join(', ')}.`,
      )
    }
    if (value !== undefined && !rule[0]) throw new UserError(`${reader} cannot use this "${name}".`, `Give ${rule[1]}.`)
  }
}

function isTexts(value: unknown): boolean {
  return Array.isArray(value) && value.every((name) => typeof name === 'string')
}
