import { tell } from '../../theme/client/dom.ts'
import type { Manifest } from '../program.ts'
import { givenNow, isAsPublished, type LiveLesson } from './lesson.ts'
import { areSame } from './state/choices.ts'
import { learnersRun } from './state/outcome.ts'
import { say } from './words.ts'

/** How long a download waits for the lesson to run. */
const waitSeconds = 10

export interface Runner {
  /** Runs the lesson's own cells as the reader has them now. */
  run(): Promise<void>
  stop(): void
}

/** A notebook's outputs must be those of its code, so edits and choices that have not been run are run first. */
export async function download(
  lesson: LiveLesson,
  manifest: Manifest,
  runner: Runner,
  status: HTMLElement,
): Promise<void> {
  const { parts, panelAt, results } = lesson
  const { downloadNotebook } = (await parts.shared<typeof import('./notebook.ts')>('notebook.js'))()
  const isRun = (): boolean => {
    const { edits, choices } = givenNow(lesson)
    return areSame(choices, results.last?.choices) && edits.every((edit, at) => edit === results.last?.edits[at])
  }
  if (!isAsPublished(givenNow(lesson)) && !isRun()) {
    tell(status, say(givenNow(lesson).edits.some(Boolean) ? 'liveRunningFirst' : 'liveRunning'))
    const timer = setTimeout(runner.stop, waitSeconds * 1000)
    await runner.run().finally(() => clearTimeout(timer))
  }
  const given = givenNow(lesson)
  // Another button may have taken the run's turn.
  const run = isAsPublished(given) ? undefined : learnersRun(isRun() ? results.last?.outcome : undefined)
  await downloadNotebook(manifest, parts, [...panelAt.values()], run)
  const word = !run || run.hasEnded ? 'liveDownloaded' : run.error ? 'liveDownloadedFailed' : 'liveDownloadedStopped'
  tell(status, say(word), word === 'liveDownloaded' ? '' : 'bad')
}
