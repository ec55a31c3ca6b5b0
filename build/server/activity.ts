import { cellName } from '../pipeline/running/cell-name.ts'
import type { CellEvent } from '../pipeline/running/run-program.ts'

/** What a slow lesson is doing. */
export interface Activity {
  text: string
  /** When the cell that it names began, from `performance.now()`. */
  since?: number
  /** The position in the lesson of its own cell that is running. */
  cell?: number
}

interface Scheduled {
  runningCell(file: string): CellEvent | undefined
  waitsFor(file: string): string[]
}

export function activityOf(file: string, { runningCell, waitsFor }: Scheduled): Activity {
  const awaited = waitsFor(file)
  if (awaited.length > 0) {
    const other = awaited.map(runningCell).find(Boolean)
    if (!other) return { text: `Waiting for ${awaited.join(' and ')}` }
    return { text: `Waiting for ${other.lesson.file}, which is running ${cellName(other)}`, since: other.at }
  }
  const own = runningCell(file)
  if (!own) return { text: 'Waiting to run' }
  const text = `Running ${cellName(own)}, line ${own.cell.fence.line}`
  return { text, since: own.at, cell: own.lesson.cells.indexOf(own.cell) }
}
