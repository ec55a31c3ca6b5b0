import { checkOptions, isString, isStrings, type Rule } from '../../shared/options.ts'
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

const encoding: Rule = { accepts: isString, expected: "a name, such as 'windows-1252'" }
const csvRules: Record<keyof CsvOptions, Rule> = {
  encoding,
  separator: {
    accepts: (value) => isString(value) && /^[^"\r\n]$/.test(value),
    expected: "one character, such as ';'",
    alias: 'delimiter',
  },
  quotes: { accepts: (value) => typeof value === 'boolean', expected: 'true or false' },
  decimal: { accepts: (value) => value === '.' || value === ',', expected: "'.' or ','" },
  header: {
    accepts: (value) => isStrings(value) || (Number.isInteger(value) && Number(value) > 0),
    expected: 'a row number or an array of names',
  },
  text: { accepts: isStrings, expected: 'an array of column names' },
  missing: { accepts: isStrings, expected: "an array of strings, such as ['NA', '-999']" },
}

export function checkReadOptions(reader: Reader, options: unknown): void {
  checkOptions(options, {
    owner: reader,
    usage: `Write them as in ${reader}(path, { encoding: 'utf-16' }).`,
    rules: reader === 'readCsv' ? csvRules : { encoding },
    wrong: (name, _value, { expected }) => [`${reader} cannot use this "${name}".`, `Give ${expected}.`],
  })
}
