import type { Execution } from '../execution.ts'
import type { CellFrame, RunDiagnostic } from '../program.ts'
import { framesOf } from './stack.ts'
import { timerOrigins } from './timers.ts'

const mostTraced = 100

/** A warning for each cell that has set a timer which has yet to fire. As in a build, a run does not wait for those. */
export function discardedTimers(execution: Execution): RunDiagnostic[] {
  const traces = timerOrigins()
    .slice(-mostTraced)
    .map((origin) => execution.locate(framesOf(origin)) as CellFrame[])
  const byCell = new Map(traces.map((frames) => [frames[0]?.cell, frames]))
  return [...byCell.values()].map((frames) => ({
    severity: 'warning',
    code: 'discarded-timer',
    message: 'A timer was still waiting when the last cell ended.',
    frames,
  }))
}
