// Joins a run to the state and the display.
import type { Parts } from '../page/parts.ts'
import type { PublishedCell } from '../program.ts'
import { loadFigureGuard } from './display/figure.ts'
import type { PageResults } from './display/page-results.ts'
import type { Panel } from './display/panel.ts'
import type { Job, RunListener, Runner } from './running/runner.ts'
import type { Outcome } from './state/outcome.ts'
import type { ReadersResults } from './state/readers-results.ts'
import { say } from './words.ts'

interface LiveLesson {
  runner: Runner
  results: ReadersResults
  page: PageResults
  parts: Parts
}

/**
 * Runs cells, and shows their results as they come. An attempt at an exercise shows only its own.
 * `panels` are those of `cells`, of which a hidden one has none.
 */
export async function runCells(
  { runner, results, page, parts }: LiveLesson,
  pressed: Panel,
  cells: PublishedCell[],
  panels: (Panel | undefined)[],
): Promise<Outcome> {
  const { ownArea } = pressed
  const affected = ownArea ? [pressed] : panels.flatMap((panel) => panel ?? [])
  const watched = panels.flatMap((panel, at) => (panel?.isWatched && affected.includes(panel) ? at : []))
  const unreached = new Set(watched)
  const listener: RunListener = {
    async starting(wanted) {
      if (!ownArea) results.begin()
      if (wanted.has('drawing')) await loadFigureGuard(parts)
    },
    result(at, result, isWhole) {
      if (!ownArea) {
        const { position } = cells[at] as PublishedCell
        results.set(position, result)
        page.showCell(position, result, isWhole)
      } else if (panels[at] === pressed) ownArea.show(result, new Map(), isWhole)
    },
    variables(at, variables) {
      if (unreached.delete(at)) panels[at]?.showVariables(variables)
    },
  }

  for (const panel of affected) {
    panel.clear()
    panel.saved.setRan(panel.saved.code)
  }
  pressed.setRunning(true)
  pressed.setStatus(say('liveRunning'), 'running')
  const edits = panels.map((panel) => panel?.saved.code)
  const outcome = await runner
    .run(jobOf(cells, edits, watched), listener)
    .catch((thrown) => {
      for (const panel of affected) panel.saved.setRan(undefined)
      pressed.setStatus(undefined)
      throw thrown
    })
    .finally(() => pressed.setRunning(false))

  if (ownArea && !outcome.results[panels.indexOf(pressed)]) ownArea.restore()
  for (const at of unreached) panels[at]?.showVariables(undefined)
  return outcome
}

function jobOf(cells: PublishedCell[], edits: (string | undefined)[], watched: number[]): Job {
  const parts = cells.flatMap((cell) => cell.parts)
  return {
    cells: cells.map(({ code, mustThrow, isCheck }, at) => ({ code: edits[at] ?? code, mustThrow, isCheck })),
    watched,
    parts: edits.some((edit) => edit !== undefined) ? [...parts, 'sucrase'] : parts,
  }
}
