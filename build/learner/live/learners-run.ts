import type { LearnersRun } from '../../notebook/export/ipynb/with-published.ts'
import { learnersProblems, type Outcome } from './report.ts'

/** What a notebook needs to know of a run. Without `outcome`, it is one that was stopped before it began. */
export function learnersRun(outcome: Outcome | undefined): LearnersRun {
  if (!outcome) return { cells: [], hasEnded: false }
  const { ending, results } = outcome
  const problem = learnersProblems(ending).find(({ severity }) => severity === 'error')
  const frame = problem?.frames.at(-1)
  const error = problem && { text: String(problem.message), cell: frame && 'cell' in frame ? frame.cell : 0 }
  return { cells: results, hasEnded: ending.type === 'done' && !error, error }
}
