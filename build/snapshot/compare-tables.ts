import stringWidth from 'string-width'
import { align, pairUp } from './align.ts'
import type { DiffLine, OutputChange } from './change.ts'
import { diffLines } from './diff-lines.ts'

/** The header, then the rows. It is empty for the missing side of an added or removed table. */
type Grid = string[][]

const widestLine = 110
const widestName = 40
const gap = '…'

/** The rows that differ: whole, and for a table that is too wide to read, also a few columns at a time. */
export function compareTables(before: Grid, after: Grid): Pick<OutputChange, 'lines' | 'narrowed'> {
  const lines = rowLines(before, after)
  if (widthsOf([...before, ...after]).reduce((sum, width) => sum + width + 3, 0) <= widestLine) return { lines }

  const main = after.length > 0 ? after : before
  const widths = new Map<string, number>()
  for (const grid of [before, after]) {
    for (const [at, width] of widthsOf(grid).entries()) {
      const column = grid[0]?.[at] as string
      widths.set(column, Math.max(width, widths.get(column) ?? 0) + 3)
    }
  }
  const names = nameColumns(main)
  const changed = changedColumns(before, after, names)
  const room = names.reduce((left, name) => left - Math.min(widths.get(name) ?? 0, widestName), widestLine)
  const parts = inParts(changed.length > 0 ? changed : (main[0] ?? []), widths, room)
  const [old, now] = [excerptsOf(before, names), excerptsOf(after, names)]
  const shown = changed.length > 0 ? parts : parts.slice(0, 1)
  return { lines, narrowed: shown.flatMap((columns) => rowLines(old(columns), now(columns))) }
}

function rowLines(before: Grid, after: Grid): DiffLine[] {
  const widths = widthsOf([...before, ...after]).map((width) => Math.min(width, widestLine))
  const padded = (cell: string, at: number): string => cell + ' '.repeat(Math.max(0, (widths[at] ?? 0) - widthOf(cell)))
  return diffLines(before, after, (row) => row.map(padded).join(' | ').trimEnd(), true)
}

/** Reports show a line break as `\n`. */
function widthOf(cell: string): number {
  return stringWidth(cell.slice(0, 4 * widestLine).replaceAll('\n', '\\n'))
}

function widthsOf(rows: Grid): number[] {
  const widths: number[] = []
  for (const row of rows) for (const [at, cell] of row.entries()) widths[at] = Math.max(widths[at] ?? 0, widthOf(cell))
  return widths
}

/**
 * The leading columns, if up to three tell the rows apart, as a country and a year do; else the first. And the first
 * column of words, since JavaScript puts columns such as `2024` before a `name`.
 */
function nameColumns([header = [], ...rows]: Grid): string[] {
  const wordy = header.findIndex((_, at) => rows.length > 0 && rows.every((row) => /^\p{L}/u.test(row[at] ?? '')))
  const isKey = (count: number): boolean => new Set(rows.map((row) => String(row.slice(0, count)))).size === rows.length
  const leading = [1, 2, 3].find(isKey) ?? 1
  return header.filter((_, at) => at < leading || at === wordy)
}

/** The columns that came, went or moved, and those in which a row that both tables have differs. */
function changedColumns(before: Grid, after: Grid, names: string[]): string[] {
  const [[old = []], [now = []]] = [before, after]
  if (old.length === 0 || now.length === 0) return []
  const changed = new Set(align(old, now).flatMap(({ removed, added }) => [...removed, ...added]))
  const positions = positionsOf(before)
  // A row whose name is in only one table may have been renamed, so those that are left are paired in order.
  const partners = pairUp(namedRows(before, names), namedRows(after, names), [({ name }) => name, () => ''])
  for (const [{ row }, partner] of partners) {
    for (const [at, column] of now.entries())
      if (partner.row[positions.get(column) ?? -1] !== row[at]) changed.add(column)
  }
  return [...new Set([...now, ...old])].filter((column) => changed.has(column))
}

function namedRows([header = [], ...rows]: Grid, names: string[]): { name: string; row: string[] }[] {
  const positions = names.map((name) => header.indexOf(name))
  return rows.map((row) => ({ name: String(positions.map((at) => row[at])), row }))
}

/** Groups of columns that each fit in `room`. One that is wider stands alone. */
function inParts(columns: string[], widths: Map<string, number>, room: number): Set<string>[] {
  const parts: Set<string>[] = []
  let left = 0
  for (const column of columns) {
    const width = widths.get(column) ?? 0
    if (width > left) {
      parts.push(new Set())
      left = room
    }
    parts.at(-1)?.add(column)
    left -= width
  }
  return parts
}

/** Cuts a table down to its rows' names, then some columns, then a mark for the rest. */
function excerptsOf(grid: Grid, names: string[]): (columns: Set<string>) => Grid {
  const positions = positionsOf(grid)
  const found = (columns: string[]): number[] => columns.flatMap((column) => positions.get(column) ?? [])
  const short = (cell = ''): string => (cell.length > widestName ? cell.slice(0, widestName) + gap : cell)
  return (columns) => {
    const lead = found(names.filter((name) => !columns.has(name)))
    const own = found([...columns]).sort((a, b) => a - b)
    const rest = lead.length + own.length < positions.size ? [gap] : []
    return grid.map((row) => [...lead.map((at) => short(row[at])), ...own.map((at) => row[at] ?? ''), ...rest])
  }
}

function positionsOf([header = []]: Grid): Map<string, number> {
  return new Map(header.map((column, at) => [column, at]))
}
