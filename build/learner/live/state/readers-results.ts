import type { CellResult, RecordedValue } from '../../../executor/recording.ts'

/** What the reader's latest run of the lesson's own cells has produced so far. */
export class ReadersResults {
  /** By the cell's position in the lesson. */
  readonly cells = new Map<number, CellResult>()
  /** Until `end`, this also has the values of the run before, so that the prose does not flicker. */
  readonly values = new Map<string, RecordedValue>()

  begin(): void {
    this.cells.clear()
  }

  set(position: number, result: CellResult): void {
    this.cells.set(position, result)
    for (const value of result.values) this.values.set(value.key, value)
  }

  end(): void {
    this.values.clear()
    for (const [position, result] of this.cells) this.set(position, result)
  }

  clear(): void {
    this.cells.clear()
    this.values.clear()
  }
}
