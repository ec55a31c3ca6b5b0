import type { Panel } from './display/panel.ts'
import { type Report, reportEnding, reportSlow } from './display/report.ts'
import { choicesNow, type LiveLesson } from './lesson.ts'
import { type Run, runCells } from './run-cells.ts'
import { areSame, choicesUsed } from './state/choices.ts'
import type { Outcome } from './state/outcome.ts'

/** Shows Stop, and says that the cell is running, until `run` settles. */
export function whileRunning(pressed: Panel, run: () => Promise<Outcome>): Promise<Outcome> {
  pressed.setRunning(true)
  return run().finally(() => pressed.setRunning(false))
}

/**
 * Runs cells for a button, shows their results as they come, and reports how it ended. An attempt at an exercise shows
 * only its own.
 */
export async function reportedRun(lesson: LiveLesson, pressed: Panel, run: Run): Promise<Report> {
  const { published, panelAt, results, screen } = lesson
  const { positions, choices } = run
  const { ownArea } = pressed
  const panels = positions.map((position) => panelAt.get(position))
  const edits = panels.map((panel) => panel?.saved.code)
  const affected = ownArea ? [pressed] : panels.flatMap((panel) => panel ?? [])
  const watched = panels.flatMap((panel, at) => (panel?.isWatched && affected.includes(panel) ? at : []))
  const unreached = new Set(watched)
  let outcome: Outcome | undefined
  const isCurrent = (): boolean =>
    panels.every((panel, at) => panel?.saved.code === edits[at]) &&
    (!outcome || areSame(choicesUsed(choices, outcome), choicesUsed(choicesNow(lesson), outcome)))

  for (const panel of affected) {
    panel.clear(isCurrent)
    panel.saved.setRan(panel.saved.code)
  }
  outcome = await whileRunning(pressed, () =>
    runCells(lesson, {
      ...run,
      watched,
      slow: (stuck) => reportSlow(stuck, pressed, panels),
      starting() {
        if (!ownArea) results.begin()
      },
      result(at, result, isWhole) {
        if (!ownArea) {
          const position = positions[at] as number
          results.set(position, result)
          screen.page.showCell(position, result, isWhole)
        } else if (panels[at] === pressed) ownArea.show(result, new Map(), isWhole)
      },
      variables(at, variables) {
        if (unreached.delete(at)) panels[at]?.showVariables(variables)
      },
    }),
  ).catch((thrown) => {
    for (const panel of affected) panel.saved.setRan(undefined)
    throw thrown
  })

  if (ownArea && !outcome.results[panels.indexOf(pressed)]) ownArea.restore()
  for (const at of unreached) panels[at]?.showVariables(undefined)
  const isCheck = published.cells.some((cell) => cell.isCheck && cell.position === positions.at(-1))
  const report = { ...outcome, pressed, panels, isCheck }
  reportEnding(report, published.timeout)
  return report
}
