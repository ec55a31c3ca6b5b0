// Run and Check in an exercise.
import type { Panel } from './display/panel.ts'
import { reportCheck } from './display/report.ts'
import { choicesNow, type LiveLesson } from './lesson.ts'
import { reportedRun } from './reported-run.ts'
import { ranToEnd } from './state/outcome.ts'
import { say } from './words.ts'

/** The cells above, the attempt and its check. */
function programOf({ published }: LiveLesson, attempt: Panel): number[] {
  return published.programs.slice(1).find((positions) => positions.at(-2) === attempt.view.position) ?? []
}

export async function runAttempt(lesson: LiveLesson, pressed: Panel, signal: AbortSignal): Promise<void> {
  const positions = programOf(lesson, pressed).slice(0, -1)
  const report = await reportedRun(lesson, pressed, { positions, choices: choicesNow(lesson), signal })
  if (ranToEnd(report)) pressed.setStatus(say('liveRan'))
}

export async function checkAttempt(lesson: LiveLesson, pressed: Panel, signal: AbortSignal): Promise<void> {
  const positions = programOf(lesson, pressed)
  reportCheck(await reportedRun(lesson, pressed, { positions, choices: choicesNow(lesson), signal }))
}
