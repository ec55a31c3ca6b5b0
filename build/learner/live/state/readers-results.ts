import type { CellResult, RecordedValue } from '../../../executor/recording.ts'
import type { Choices } from '../../../executor/worker/messages.ts'
import type { Outcome } from './outcome.ts'

/** What a run of the lesson's own cells starts from. */
export interface Given {
  /** By the cell's position in the run. */
  edits: (string | undefined)[]
  choices: Choices
}

/** What the reader's latest run of the lesson's own cells has produced so far. */
export class ReadersResults {
  /** By the cell's position in the lesson. */
  readonly cells = new Map<number, CellResult>()
  /** Until `end`, this also has the values of the run before, so that the prose does not flicker. */
  readonly values = new Map<string, RecordedValue>()
  /** The position of a cell that did not end, and whose outputs are not to be shown. */
  unfinished?: number
  /** The last run that ended, which the page may not show yet. It has no outcome if nothing needed to run. */
  last?: Given & { outcome?: Outcome }
  /** Whether the reader has no results of their own, so that the published ones are theirs. */
  isEmpty = true

  begin(): void {
    this.cells.clear()
    this.unfinished = undefined
    this.isEmpty = false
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
    this.isEmpty = true
  }
}
