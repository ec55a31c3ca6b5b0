import Papa from 'papaparse'

export interface CsvRecord {
  /** As a spreadsheet numbers it. */
  row: number
  cells: string[]
  /** Set when its quotes are broken, so that `cells` cannot be trusted. */
  badQuote?: 'unclosed' | 'stray'
}

/** Hides `"` from Papa Parse under `quotes: false`. `decodeText` refuses a file that holds a NUL. */
export const plainQuote = '\0'
export const separatorNames: Record<string, string> = { '\t': 'tab', ';': 'semicolon', ',': 'comma', '|': 'bar' }

/** Removes the spaces around cells. Papa Parse would keep them, and miss a quote that follows one. */
export function withoutPadding(text: string, separator: string): string {
  const edge = `[${separator.replace(/[\\\]^-]/, '\\$&')}\\n]`
  const space = `[${' \t\u00a0'.replace(separator, '')}]`
  if (!new RegExp(`(?:^|${edge})${space}|${space}(?:${edge}|$)`).test(text)) return text
  const padding = new RegExp(`(?<=^|${edge})(?:${space}*"|${space}+)|(?<!${space})${space}+(?=${edge}|$)`, 'g')
  let result = ''
  let from = 0
  for (let found = padding.exec(text); found; found = padding.exec(text)) {
    result += text.slice(from, found.index)
    from = padding.lastIndex
    if (found[0].endsWith('"')) padding.lastIndex = endOfQuoted(text, from--)
  }
  return result + text.slice(from)
}

/** A regex would overflow the stack on a cell with very many doubled quotes. */
function endOfQuoted(text: string, start: number): number {
  let quote = text.indexOf('"', start)
  while (quote >= 0 && text[quote + 1] === '"') quote = text.indexOf('"', quote + 2)
  return quote < 0 ? text.length : quote + 1
}

/** Visits the records that are not empty, one at a time, so that a large file is never in memory twice. */
export function eachRecord(text: string, separator: string, visit: (record: CsvRecord) => void): void {
  let row = 0
  Papa.parse<string[]>(text, {
    delimiter: separator,
    newline: '\n',
    fastMode: false,
    transform: text.includes(plainQuote) ? (cell) => cell.replaceAll(plainQuote, '"') : undefined,
    step({ data: cells, errors: [error] }) {
      row++
      if (error) visit({ row, cells, badQuote: error.code === 'MissingQuotes' ? 'unclosed' : 'stray' })
      else if (cells.some(Boolean)) visit({ row, cells })
    },
  })
}

/** The records of the file's first lines, from which its layout is judged. */
export function firstRecords(text: string, separator: string): CsvRecord[] {
  const lines = /^(?:\n*[^\n]*){0,100}/.exec(text)?.[0] ?? ''
  const records: CsvRecord[] = []
  eachRecord(withoutPadding(lines, separator), separator, (record) => records.push(record))
  return records
}

/** The most frequent number; of several, the greatest. */
export function commonest(numbers: number[]): number {
  const count = (number: number): number => numbers.filter((other) => other === number).length
  return [...new Set(numbers)].sort((a, b) => count(b) - count(a) || b - a)[0] ?? 0
}
