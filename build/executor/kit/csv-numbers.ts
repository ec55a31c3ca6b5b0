import { Mistake } from '../../diagnostic/mistake.ts'
import { isLongInteger } from './long-integer.ts'

export type DecimalMark = '.' | ','

interface Sighting {
  row: number
  cell: string
}

/** What a column's cells have shown about how its numbers are written. */
export interface Evidence {
  isText: boolean
  hasCells: boolean
  /** The first cell that is a number only with a decimal point. */
  point?: Sighting
  /** The first that is a number only with a decimal comma. */
  comma?: Sighting
  /** The first that is a different number with each, such as `1,234`. One with a comma in it is preferred. */
  either?: Sighting
  /** Whether any has a comma; without one, `192.168.100.200` is no number with points between its thousands. */
  hasCommas: boolean
}

// A plus before a long row of digits starts a telephone number. Thousands may be grouped as in India too.
const withPoint =
  /^(?:[-−]|\+(?!\d{7,}$))?(?=\.?\d)(?:0|[1-9]\d*|[1-9]\d{0,2}(?:,\d{2,3})*,\d{3}|[1-9]\d{0,2}(?:[\u00a0\u202f'’]\d{3})+)?(?:\.\d+)?(?:[eE][-+]?\d{1,3})?$/
const withComma =
  /^(?:[-−]|\+(?!\d{7,}$))?(?:0|[1-9]\d*|[1-9]\d{0,2}(?:[.\u00a0\u202f'’]\d{3})+|[1-9]\d{0,2}(?: \d{3})+(?=,))(?:,\d+)?(?:[eE][-+]?\d{1,3})?$/

export function looksNumeric(cell: string): boolean {
  return withPoint.test(cell) || withComma.test(cell)
}

export function noEvidence(): Evidence {
  return { isText: false, hasCells: false, hasCommas: false }
}

export function observe(evidence: Evidence, cell: string, row: number): void {
  if (cell === '') return
  evidence.hasCells = true
  if (evidence.isText) return
  const point = withPoint.test(cell)
  const comma = withComma.test(cell)
  const hasComma = cell.includes(',')
  if ((!point && !comma) || isUnfit(cell, point ? '.' : ',')) evidence.isText = true
  else if (!comma) evidence.point ??= { row, cell }
  else if (!point) evidence.comma ??= { row, cell }
  else if (hasComma && !evidence.hasCommas) evidence.either = { row, cell }
  else if (cell.includes('.')) evidence.either ??= { row, cell }
  evidence.hasCommas ||= hasComma
}

/** Ids such as 1e999 and 9007199254740993 are written like numbers, but no number can hold them. */
function isUnfit(cell: string, mark: DecimalMark): boolean {
  if (cell.length <= 15 && !cell.includes('e') && !cell.includes('E')) return false
  return isLongInteger(plain(cell, mark).replace(/\.0+$/, '')) || !Number.isFinite(toNumber(cell, mark))
}

/** The decimal marks that the file's numeric columns show beyond doubt. */
export function marksOf(columns: Evidence[]): Set<DecimalMark> {
  const numeric = columns.filter(({ isText }) => !isText)
  const marks = new Set<DecimalMark>()
  if (numeric.some(({ point }) => point)) marks.add('.')
  if (numeric.some(({ comma, hasCommas }) => comma && hasCommas)) marks.add(',')
  return marks
}

export interface Conventions {
  name: string
  separator: string
  /** From the options. */
  decimal: DecimalMark | undefined
  shown: Set<DecimalMark>
}

/** The decimal mark of a numeric column, or nothing for a column of text. */
export function markFor(column: string, evidence: Evidence, file: Conventions): DecimalMark | undefined {
  const { isText, point, comma, either, hasCommas } = evidence
  if (isText) return undefined
  if (file.decimal) return (file.decimal === '.' ? comma : point) ? undefined : file.decimal
  if (comma && !hasCommas && (point || !file.shown.has(','))) return undefined
  const asText = `{ text: [${JSON.stringify(column)}] }`
  if (point && comma) {
    throw new Mistake(
      `Column "${column}" of ${file.name} has ${point.cell} in row ${point.row}, but ${comma.cell} in row ${comma.row}.`,
      `Use one decimal mark throughout, or keep the column as text with readCsv(path, ${asText}).`,
    )
  }
  if (!either || point || comma) return comma ? ',' : '.'
  if (!hasCommas && file.separator !== ';' && !file.shown.has(',')) return '.'
  const [only, other] = file.shown
  if (only && !other && (only === '.' || file.separator !== ',')) return only
  const [ifPoint, ifComma] = [toNumber(either.cell, '.'), toNumber(either.cell, ',')]
  throw new Mistake(
    `Row ${either.row} of ${file.name} has ${either.cell} in column "${column}", which could mean ${ifPoint} or ${ifComma}.`,
    `Give the decimal mark: readCsv(path, { decimal: '.' }) for ${ifPoint}, or { decimal: ',' } for ${ifComma}.`,
  )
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
