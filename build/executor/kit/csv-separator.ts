import { Mistake } from '../../diagnostic/mistake.ts'
import { type CsvRecord, commonest, firstRecords, separatorNames } from './csv-records.ts'

interface Reading {
  separator: string
  records: CsvRecord[]
  /** How many records it splits into the usual number of cells. */
  fits: number
}

/** The separator that splits the most rows evenly. Papa Parse's own guess is misled by titles and decimal commas. */
export function findSeparator(text: string, name: string): string {
  const readings = Object.keys(separatorNames).map((separator) => readWith(text, separator))
  const most = Math.max(...readings.map(({ fits }) => fits))
  if (most === 0) return ','
  const leading = readings.filter(({ fits }) => fits === most)
  const flawless = leading.filter(({ fits, records }) => fits === records.length)
  const tied = flawless.length > 0 ? flawless : leading
  // Commas turn up in titles, prose and numbers, so they may split a row or two more than the real separator does.
  const rival = readings.find((reading) => reading.separator !== ',' && leavesOnlyPunctuation(reading))
  if (rival && (rival.fits === most || tied.every(({ separator }) => separator === ','))) return rival.separator
  const [best, second] = tied.map(({ separator }) => separator) as [string, string?]
  if (best === '\t' || second === undefined || second === '|') return best
  throw new Mistake(
    `${name} can be split into columns at each ${separatorNames[best]} or at each ${separatorNames[second]}.`,
    `Say which, as in readCsv(path, { separator: '${best}' }).`,
  )
}

function readWith(text: string, separator: string): Reading {
  const records = firstRecords(text, separator)
  const widths = records.filter(({ fault }) => !fault).map(({ cells }) => cells.length)
  const usual = commonest(widths.filter((width) => width > 1))
  const fits = widths.filter((width) => width === usual).length
  // A character in a few cells of a lone column separates nothing.
  const isRare = fits * 2 < records.length && records[0]?.cells.length === 1 && records.at(-1)?.cells.length === 1
  return { separator, records, fits: isRare ? 0 : fits }
}

/** Whether it splits a whole table evenly, leaving only the commas of sentences and numbers. */
function leavesOnlyPunctuation({ records, fits }: Reading): boolean {
  const table = records.slice(records.findIndex(({ cells }) => cells.length > 1))
  const titles = records.length - table.length
  const isPunctuated = (cell: string): boolean => !/\D,\S|,[^\d ]/.test(cell)
  return fits === table.length && fits > titles && table.every(({ cells }) => cells.every(isPunctuated))
}
