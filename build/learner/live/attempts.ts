// Run and Check in an exercise.
import { type ChangesAbove, passes, reportCheck } from './display/check-report.ts'
import { bringResultIntoView } from './display/in-view.ts'
import type { Panel } from './display/panel.ts'
import type { Report } from './display/report.ts'
import { choicesNow, type LiveLesson } from './lesson.ts'
import { reportedRun, whileRunning } from './reported-run.ts'
import { runCells } from './run-cells.ts'
import { arePublished, choicesUsed, publishedChoices } from './state/choices.ts'
import { ranToEnd } from './state/outcome.ts'
import { say } from './words.ts'

/** The cells above, the attempt and its check. */
export function programOf({ published }: LiveLesson, attempt: Panel): number[] {
  return published.programs.slice(1).find((positions) => positions.at(-2) === attempt.view.position) ?? []
}

export function editedAbove(lesson: LiveLesson, attempt: Panel): Panel[] {
  const above = programOf(lesson, attempt).slice(0, -2)
  return above.flatMap((position) => lesson.panelAt.get(position) ?? []).filter(({ saved }) => saved.code !== undefined)
}

export async function runAttempt(lesson: LiveLesson, pressed: Panel, signal: AbortSignal): Promise<void> {
  const positions = programOf(lesson, pressed).slice(0, -1)
  const report = await reportedRun(lesson, pressed, { positions, choices: choicesNow(lesson), signal })
  if (ranToEnd(report)) pressed.report.conclude(say('liveRan'))
  bringResultIntoView(pressed)
}

/**
 * The build proved the check with the published cells and choices alone. With others, a right answer may fail and the
 * starter may pass. So the attempt is then checked with the published ones too, and that decides whether it is solved.
 */
export async function checkAttempt(lesson: LiveLesson, pressed: Panel, signal: AbortSignal): Promise<void> {
  const positions = programOf(lesson, pressed)
  const choices = choicesNow(lesson)
  const edited = editedAbove(lesson, pressed)
  const ownEdit = positions.map((position) => (position === pressed.view.position ? pressed.saved.code : undefined))
  pressed.saved.start()
  const report = await reportedRun(lesson, pressed, { positions, choices, signal })
  const hasChoices = !arePublished(choicesUsed(choices, report))
  let above: ChangesAbove | undefined
  if ((edited.length > 0 || hasChoices) && isWorthRepeating(report)) {
    const run = { positions, edits: ownEdit, choices: publishedChoices, signal }
    const asPublished = await whileRunning(pressed, () => runCells(lesson, run))
    if (signal.aborted) return pressed.report.conclude(say('liveStopped'))
    above = { edited, hasChoices, asPublished }
  }
  reportCheck(report, above)
  if (passes(above?.asPublished ?? report, positions.length)) pressed.saved.solve()
  bringResultIntoView(pressed)
}

/** Not if the reader has stopped it, nor if they would wait again for the attempt's own endless loop. */
function isWorthRepeating({ ending, lastCell, panels }: Report): boolean {
  return ending.type === 'done' || (ending.type === 'timeout' && lastCell < panels.length - 2)
}
