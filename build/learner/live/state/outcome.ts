import type { RunDiagnostic } from '../../../executor/program.ts'
import type { CellResult } from '../../../executor/recording.ts'
import type { Reply } from '../../../executor/worker/messages.ts'
import type { LearnersRun } from '../../../notebook/export/ipynb/with-published.ts'
import type { Stuck } from '../running/whereabouts.ts'

/** `blocked` is by the host's Content-Security-Policy. */
export type Ending = (Reply & { type: 'done' }) | { type: 'stopped' } | { type: 'timeout' } | { type: 'blocked' }

/** How a run went. Cells are counted by their position in the run. */
export interface Outcome {
  ending: Ending
  results: CellResult[]
  /** The cell that was running when it ended. */
  lastCell: number
  /** Where it was then, which matters if it was stopped or timed out. */
  stuck: Stuck
}

/** A false claim has its own report, and a learner may well fix a cell that was published to show an error. */
export function diagnosticsOf({ ending }: Outcome): RunDiagnostic[] {
  const diagnostics = ending.type === 'done' ? ending.diagnostics : []
  return diagnostics.filter(({ code }) => code !== 'false-claim' && code !== 'did-not-throw')
}

/** The error that ended the run. */
export function errorOf(outcome: Outcome): RunDiagnostic | undefined {
  return diagnosticsOf(outcome).find(({ severity }) => severity === 'error')
}

export function ranToEnd(outcome: Outcome): boolean {
  return outcome.ending.type === 'done' && !errorOf(outcome)
}

/** What a notebook needs to know of a run. Without `outcome`, it is one that was stopped before it began. */
export function learnersRun(outcome: Outcome | undefined): LearnersRun {
  if (!outcome) return { cells: [], hasEnded: false }
  const thrown = errorOf(outcome)
  const frame = thrown?.frames.at(-1)
  const error = thrown && { text: String(thrown.message), cell: frame && 'cell' in frame ? frame.cell : 0 }
  return { cells: outcome.results, hasEnded: ranToEnd(outcome), error }
}
