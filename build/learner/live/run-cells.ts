import type { Choices, StoredCell } from '../../executor/worker/messages.ts'
import { loadFigureGuard } from './display/figure.ts'
import type { LiveLesson } from './lesson.ts'
import type { Listener } from './running/result-stream.ts'
import { runJob } from './running/runner.ts'
import type { Outcome } from './state/outcome.ts'

export interface Run extends Partial<Listener> {
  /** The cells, by their positions in the lesson. The rest counts them within the run. */
  positions: number[]
  choices: Choices
  /** The code to run in place of each cell's, if not the reader's edits. */
  edits?: (string | undefined)[]
  signal: AbortSignal
  /** The cells whose variables are wanted. */
  watched?: number[]
  /** False for a step of a drag, which shows no results before it ends. */
  isStreamed?: boolean
  /** It starts, or starts again with a part that it lacked. */
  starting?(): void
}

/** Runs cells with the reader's edits, and shows nothing. */
export async function runCells({ published, panelAt, workers, parts }: LiveLesson, run: Run): Promise<Outcome> {
  const { positions } = run
  const cells = positions.flatMap((position) => published.cells.filter((cell) => cell.position === position))
  const edits = run.edits ?? positions.map((position) => panelAt.get(position)?.saved.code)
  for (const part of cells.flatMap((cell) => cell.parts)) workers.wanted.add(part)
  if (edits.some((edit) => edit !== undefined)) workers.wanted.add('sucrase')
  // A cached cell is skipped while neither it nor a cell above it is edited.
  const isUnedited = (cell: number): boolean => edits.slice(0, cell + 1).every((edit) => edit === undefined)
  const { url, cells: cached = [] } = published.cached ?? {}
  const count = cached.filter((cell) => cells[cell]?.isCached && isUnedited(cell)).length
  const stored = count > 0 ? parts.own<StoredCell[]>(url as string).then((part) => part().slice(0, count)) : undefined
  if (stored) workers.wanted.add('cached')
  const outcome = await runJob(workers, {
    watched: [],
    result() {},
    variables() {},
    ...run,
    cells: cells.map(({ code, mustThrow, isCheck }, at) => ({ code: edits[at] ?? code, mustThrow, isCheck })),
    stored,
    timeout: published.timeout,
    async starting() {
      run.starting?.()
      if (workers.wanted.has('drawing')) await loadFigureGuard(parts)
    },
  })
  workers.prepare()
  return outcome
}
