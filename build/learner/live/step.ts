// One step of a drag: a run whose results all appear in the same frame, and which no cell reports.
import type { VariableView } from '../../executor/worker/messages.ts'
import { withheldCells } from './display/covers.ts'
import { claimNotices, endingNotices } from './display/notices.ts'
import type { Scene } from './display/painter.ts'
import { givenNow, isAsPublished, type LiveLesson } from './lesson.ts'
import { runCells } from './run-cells.ts'
import { errorOf, type Outcome, ranToEnd } from './state/outcome.ts'
import type { Given } from './state/readers-results.ts'
import { hasMadeWay } from './state/turns.ts'

export interface Step extends Given {
  /** Without one, the results are the published ones. */
  outcome?: Outcome
  /** By the cell's position in the run. */
  variables: VariableView[]
}

/** Gives nothing if it had to make way for another run. */
export async function runStep(lesson: LiveLesson, signal: AbortSignal): Promise<Step | undefined> {
  const { own, panelAt } = lesson
  const step: Step = { ...givenNow(lesson), variables: [] }
  if (isAsPublished(step)) return step
  step.outcome = await runCells(lesson, {
    positions: own,
    choices: step.choices,
    signal,
    isStreamed: false,
    watched: own.flatMap((position, at) => (panelAt.get(position)?.isWatched ? at : [])),
    variables(at, variables) {
      step.variables[at] = variables
    },
  })
  return hasMadeWay(signal) ? undefined : step
}

/** The cell that a run ended in, by its position in the run. A syntax error ends it before that cell begins. */
function failedCell(outcome: Outcome): number {
  if (ranToEnd(outcome)) return Number.POSITIVE_INFINITY
  const frame = errorOf(outcome)?.frames.findLast((each) => 'cell' in each)
  return Math.max(outcome.lastCell, frame && 'cell' in frame ? frame.cell : 0)
}

export function noticesOf({ own, panelAt, published, results }: LiveLesson, { outcome }: Step): HTMLElement[] {
  if (!outcome) return []
  const withheld = withheldCells(results.cells)
  const claims = outcome.results.flatMap(({ claims }, at) => (withheld.has(own[at] as number) ? [] : claims))
  const broken = claims.flatMap(({ text, holds }) => (holds ? [] : text))
  const panel = panelAt.get(own[failedCell(outcome)] as number)
  return [...claimNotices(broken), ...endingNotices(outcome, panel, published.timeout)]
}

export function sceneOf(lesson: LiveLesson, step: Step): Scene {
  const { own, panelAt, results, screen } = lesson
  const { outcome } = step
  const cells = new Map(outcome?.results.flatMap((result, at) => [[own[at] as number, result] as const]))
  return {
    preparation: screen.page.prepare(cells),
    show() {
      results.clear()
      if (outcome) results.begin()
      for (const [position, result] of cells) results.set(position, result)
      // Half of a cell's outputs would make the page jump, so the published ones stand in.
      results.unfinished = outcome && own[failedCell(outcome)]
      for (const [at, position] of own.entries()) {
        panelAt.get(position)?.clear()
        panelAt.get(position)?.saved.setRan(step.edits[at])
      }
      screen.show(true)
      screen.dock.setNotices(noticesOf(lesson, step))
    },
  }
}
