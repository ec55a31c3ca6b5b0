import type { Choices } from '../../executor/worker/messages.ts'
import { loadFigureGuard } from './display/figure.ts'
import { choicesNow, type LiveLesson } from './lesson.ts'
import type { Listener } from './running/result-stream.ts'
import type { Job, Work } from './running/runner.ts'
import type { Outcome } from './state/outcome.ts'

export interface Run extends Partial<Listener>, Pick<Job, 'slow'> {
  /** The cells, by their positions in the lesson. The rest counts them within the run. */
  positions: number[]
  choices: Choices
  /** The code to run in place of each cell's, if not the reader's edits. */
  edits?: Work['edits']
  signal: AbortSignal
  /** The cells whose variables are wanted. */
  watched?: number[]
  /** False for a step of a drag, which shows no results before it ends. */
  isStreamed?: boolean
  /** It starts, or starts again with a part that it lacked. */
  starting?(): void
}

/** Runs cells with the reader's edits, and shows nothing. */
export function runCells(lesson: LiveLesson, run: Run): Promise<Outcome> {
  return lesson.runner.run({
    watched: [],
    result() {},
    variables() {},
    ...run,
    edits: run.edits ?? editsOf(lesson, run.positions),
    async starting() {
      run.starting?.()
      await loadDisplay(lesson)
    },
  })
}

/** Loads all that a run of the lesson's own cells needs. A failure is left for that run to report. */
export function prepareToRun(lesson: LiveLesson): void {
  const { own, runner } = lesson
  runner.prepare({ positions: own, edits: editsOf(lesson, own), choices: choicesNow(lesson) })
  loadDisplay(lesson).catch(() => {})
}

function editsOf({ panelAt }: LiveLesson, positions: number[]): Work['edits'] {
  return positions.map((position) => panelAt.get(position)?.saved.code)
}

async function loadDisplay({ runner, parts }: LiveLesson): Promise<void> {
  if (runner.draws) await loadFigureGuard(parts)
}
