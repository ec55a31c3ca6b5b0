// One run of a lesson: the browser's `Host` for `Execution`.
import { Execution } from '../execution.ts'
import type { Drawing } from '../kit/kit.ts'
import { streamOf } from '../kit/rng.ts'
import type { Run } from '../program.ts'
import type { CellResult } from '../recording.ts'
import { discardedTimers } from './discarded-timers.ts'
import { format } from './format.ts'
import type { Reply, RunRequest } from './messages.ts'
import { halt, page, part, storedCells } from './page.ts'
import { parseCsvOnce } from './parsed-csv.ts'
import { programOf } from './programs.ts'
import { publishedModules, readBytes } from './project-files.ts'
import { changeOf } from './result-changes.ts'
import { isShared, isUnchanged, recordSharedState } from './reuse.ts'
import { framesOf, likeV8 } from './stack.ts'
import { dropWaitingOutput, streamOutput } from './stream.ts'
import { cancelTimers, hasTimers } from './timers.ts'
import { showVariables } from './variables.ts'
import { watchRun } from './watch.ts'

// Taken before a lesson can replace it.
const later = setTimeout.bind(undefined)

/** `ended` counts the cells that have. */
let current: { execution: Execution; ended: number } | undefined
/** An error may come before any run, as a part loads. The page is not listening then. */
let hasFailed = false

export const currentExecution = (): Execution | undefined => current?.execution

export async function run(request: RunRequest): Promise<void> {
  if (hasFailed) return page.send({ type: 'spent' })
  const program = programOf(request)
  recordSharedState()
  const { choices, watched, skipped } = request
  const { send } = page
  const cached =
    skipped.length > 0 || program.keepPlans?.size
      ? (part('cached') as typeof import('./cached/cached.ts')).cachedRuntime({
          execution: () => execution,
          storedCells,
          keepPlans: program.keepPlans,
          streamOf,
          isShared,
          isUndisturbed: () => !hasTimers() && isUnchanged(),
          nextTask: () => new Promise((resolve) => later(resolve)),
          send,
        })
      : undefined
  const execution: Execution = new Execution({
    cached,
    variation: choices.seed,
    settings: choices.settings,
    format,
    drawing: () => part('drawing') as Drawing,
    modules: publishedModules(() => execution.kit),
    readBytes,
    parseCsv: parseCsvOnce,
    framesOf,
    abort(error) {
      send(done(execution.endedBy(error)))
      return halt({ type: 'spent' })
    },
    output: request.isStreamed ? streamOutput : undefined,
    cellBegan: (cell) => send({ type: 'began', cell }),
    cellEnded(cell, variables = {}) {
      dropWaitingOutput()
      progress.ended = cell + 1
      const change = changeOf(cell, execution.recording.cells[cell] as CellResult)
      send({ type: 'ended', cell, change, variables: watched.includes(cell) ? showVariables(variables) : undefined })
    },
  })
  const progress = { execution, ended: 0 }
  current = progress

  const unwatch = watchRun(execution)
  const { recording, diagnostics } = await execution.run(program.main, program)
  unwatch()
  // After an error, the code that would have waited for a timer may not have run.
  const hasEnded = progress.ended === request.cells.length
  const closing = hasEnded ? discardedTimers(execution) : program.syntaxErrors
  cancelTimers()
  // An `unhandledrejection` event comes in a later task, and must be sent first.
  later(() => {
    cancelTimers()
    later(() => finish({ recording, diagnostics: [...diagnostics, ...closing] }))
  })
}

/** An error that no cell could catch ends the run, though its code may go on. */
export function fail(thrown: unknown): void {
  hasFailed = true
  if (current) page.send(done(current.execution.endedBy(likeV8(thrown))))
  page.send({ type: 'spent' })
}

function finish(outcome: Run): void {
  const { send } = page
  dropWaitingOutput()
  // A promise that no cell awaited may have added to a result since it was sent.
  for (const [cell, result] of outcome.recording.cells.slice(0, current?.ended).entries()) {
    const change = changeOf(cell, result)
    if (change) send({ type: 'ended', cell, change })
  }
  send(done(outcome))
  current = undefined
  // The page draws the results meanwhile.
  send({ type: !cancelTimers() && isUnchanged() ? 'reusable' : 'spent' })
}

function done({ recording, diagnostics }: Run): Reply {
  const cell = current?.ended ?? 0
  const result = recording.cells[cell]
  return { type: 'done', diagnostics, unfinished: result && { cell, result } }
}
