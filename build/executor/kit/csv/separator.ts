import { UserError } from '../../../shared/user-error.ts'
import { type CsvRecord, commonest, firstRecords, separatorNames } from './records.ts'

/** The separator that splits the most rows evenly. Papa Parse's own guess is misled by titles and decimal commas. */
export function findSeparator(text: string, name: string): string {
  const readings = Object.keys(separatorNames).map((separator) => {
    const records = firstRecords(text, separator)
    return { separator, records, fits: evenRows(records) }
  })
  const most = Math.max(...readings.map(({ fits }) => fits))
  if (most === 0) return ','
  const leading = readings.filter(({ fits }) => fits === most)
  const flawless = leading.filter(({ fits, records }) => fits === records.length)
  const [best = ',', second] = (flawless.length > 0 ? flawless : leading).map(({ separator }) => separator)
  // Commas turn up in titles, prose and numbers, so they may split a row or two more than the real separator does.
  const rival = readings.find(({ separator, records, fits }) => separator !== ',' && leavesPunctuation(records, fits))
  if (rival && (rival.fits === most || (best === ',' && !second))) return rival.separator
  if (best === '\t' || second === undefined || second === '|') return best
  throw new UserError(
    `${name} can be split into columns at each ${separatorNames[best]} or at each ${separatorNames[second]}.`,
    `Say which, as in readCsv(path, { separator: '${best}' }).`,
  )
}

/** How many records have the usual number of cells. A character in a few cells of a lone column separates nothing. */
function evenRows(records: CsvRecord[]): number {
  const widths = records.filter(({ badQuote }) => !badQuote).map(({ cells }) => cells.length)
  const usual = commonest(widths.filter((width) => width > 1))
  const fits = widths.filter((width) => width === usual).length
  return fits * 2 < records.length && records[0]?.cells.length === 1 && records.at(-1)?.cells.length === 1 ? 0 : fits
}

/** Whether a whole table is split evenly, with only the commas of sentences and numbers left. */
function leavesPunctuation(records: CsvRecord[], fits: number): boolean {
  const table = records.slice(records.findIndex(({ cells }) => cells.length > 1))
  const isPunctuated = ({ cells }: CsvRecord): boolean => !cells.some((cell) => /\D,\S|,[^\d ]/.test(cell))
  return fits === table.length && fits * 2 > records.length && table.every(isPunctuated)
}
