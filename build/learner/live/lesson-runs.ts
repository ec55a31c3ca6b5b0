// Run and Reset in the lesson's own cells.

import { reportChanges } from './display/findings.ts'
import { bringResultIntoView } from './display/in-view.ts'
import type { Panel } from './display/panel.ts'
import { givenNow, isAsPublished, type LiveLesson, ownPanels } from './lesson.ts'
import { reportedRun } from './reported-run.ts'
import { arePublished } from './state/choices.ts'
import { ranToEnd } from './state/outcome.ts'
import { hasMadeWay } from './state/turns.ts'

export async function runLesson(lesson: LiveLesson, pressed: Panel, signal: AbortSignal): Promise<void> {
  const { own, results, screen } = lesson
  screen.choose(true)
  // The cells report this run.
  screen.dock.setNotices([])
  const given = givenNow(lesson)
  const report = await reportedRun(lesson, pressed, { positions: own, choices: given.choices, signal })
  // The choices of a run that was cut short by another have still to be run.
  results.last = hasMadeWay(signal) ? undefined : { ...given, outcome: report }
  results.end()
  if (!ranToEnd(report) && isAsPublished(given)) results.clear()
  screen.showAtOnce()
  const isReaders = !isAsPublished(given)
  pressed.report.keepTelling(() =>
    reportChanges(report, { cells: results.cells, differs: screen.count() > 0, isReaders }),
  )
  if (!hasMadeWay(signal)) bringResultIntoView(pressed)
}

export async function resetCell(lesson: LiveLesson, panel: Panel, signal: AbortSignal): Promise<void> {
  const { results, screen } = lesson
  panel.reset()
  if (panel.ownArea) return
  const given = givenNow(lesson)
  const hasResults = !results.isEmpty || !arePublished(given.choices)
  if (hasResults && !isAsPublished(given)) return runLesson(lesson, panel, signal)
  screen.choose(true)
  screen.dock.setNotices([])
  results.clear()
  results.last = undefined
  screen.showAtOnce()
  for (const each of ownPanels(lesson)) {
    each.clear()
    each.showVariables(undefined)
    each.saved.setRan(undefined)
  }
  screen.count()
}
