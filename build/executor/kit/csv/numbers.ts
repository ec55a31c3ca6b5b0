import { isLongInteger } from '../long-integer.ts'

export type DecimalMark = '.' | ','

const plainInteger = /^-?(?:0|[1-9]\d{0,14})$/
// Thousands may be grouped as in India too.
const withPoint =
  /^[-−+]?(?=\.?\d)(?:0|[1-9]\d*|[1-9]\d{0,2}(?:(?:,\d{2,3})*,\d{3}|(?:[ \u00a0\u202f'’]\d{3})+))?(?:\.\d+)?(?:[eE][-+]?\d{1,3})?$/
const withComma = /^[-−+]?(?:0|[1-9]\d*|[1-9]\d{0,2}(?:[. \u00a0\u202f'’]\d{3})+)(?:,\d+)?(?:[eE][-+]?\d{1,3})?$/
/** Postcodes, telephone numbers and IP addresses. */
const code = /^(?:0\d+|\+\d{7,}|\d{1,3}(?:\.(?:1\d\d|2[0-4]\d|25[0-5])){3})$/

/** Which decimal mark a cell needs to be a number. With `either` its value depends on the mark, as that of `1,234` does. */
export function kindOf(cell: string): DecimalMark | 'either' | 'whole' | 'code' | 'text' {
  if (plainInteger.test(cell)) return 'whole'
  if (code.test(cell)) return 'code'
  const point = withPoint.test(cell)
  const comma = withComma.test(cell)
  if (!point && !comma) return 'text'
  if (isUnfit(cell, point ? '.' : ',')) return 'code'
  if (point !== comma) return point ? '.' : ','
  return cell.includes('.') || cell.includes(',') ? 'either' : 'whole'
}

/** Ids such as 1e999 and 9007199254740993 are written like numbers, but no number can hold them. */
function isUnfit(cell: string, mark: DecimalMark): boolean {
  if (cell.length <= 15 && !cell.includes('e') && !cell.includes('E')) return false
  return isLongInteger(plain(cell, mark).replace(/\.0+$/, '')) || !Number.isFinite(toNumber(cell, mark))
}

export function toNumber(cell: string, mark: DecimalMark): number {
  const number = mark === '.' ? Number(cell) : Number.NaN
  return Number.isNaN(number) ? Number(plain(cell, mark)) : number
}

function plain(cell: string, mark: DecimalMark): string {
  return cell
    .replace(mark === '.' ? /[,\s'’]/g : /[.\s'’]/g, '')
    .replace(',', '.')
    .replace('−', '-')
}
