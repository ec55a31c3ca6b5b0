import type { Output } from '../../executor/recording.ts'
import type { Attempt } from '../../notebook/export/ipynb/learners-work.ts'
import { tell } from '../../theme/client/dom.ts'
import type { Manifest } from '../program.ts'
import { programOf } from './attempts.ts'
import type { Panel } from './display/panel.ts'
import { choicesNow, givenNow, isAsPublished, type LiveLesson } from './lesson.ts'
import { runCells } from './run-cells.ts'
import { areSame } from './state/choices.ts'
import { learnersRun } from './state/outcome.ts'
import type { Turns } from './state/turns.ts'
import { say } from './words.ts'

/** How long a download waits for the reader's code to run. */
const waitSeconds = 10

interface Host {
  manifest: Manifest
  turns: Turns
  /** Runs the lesson's own cells as the reader has them now. */
  run(): Promise<void>
}

/** A notebook's outputs must be those of its code, so edits, choices and attempts are run first. */
export async function download(lesson: LiveLesson, host: Host, status: HTMLElement): Promise<void> {
  const { parts, panelAt, results } = lesson
  const { downloadNotebook } = (await parts.shared<typeof import('./notebook.ts')>('notebook.js'))()
  const panels = [...panelAt.values()]
  const attempts: Record<number, Attempt> = {}
  const edited = panels.filter(({ saved }) => saved.code !== undefined)
  const starters = edited.filter((panel) => programOf(lesson, panel).length > 0)
  const mustRun = !isAsPublished(givenNow(lesson)) && !hasRun(lesson)
  let isLate = false
  const timer = setTimeout(() => {
    isLate = true
    host.turns.stop()
  }, waitSeconds * 1000)
  try {
    if (mustRun || starters.length > 0) tell(status, say(edited.length > 0 ? 'liveRunningFirst' : 'liveRunning'))
    if (mustRun) await host.run()
    for (const starter of starters) {
      if (isLate) break
      await host.turns.take(async (signal) => {
        attempts[starter.view.position] = await attemptOf(lesson, starter, signal)
      })
    }
  } finally {
    clearTimeout(timer)
  }

  const given = givenNow(lesson)
  // Another button may have taken the run's turn.
  const run = isAsPublished(given) ? undefined : learnersRun(hasRun(lesson) ? results.last?.outcome : undefined)
  await downloadNotebook(host.manifest, parts, panels, { run, choices: given.choices, attempts })
  const word = !run || run.hasEnded ? 'liveDownloaded' : run.error ? 'liveDownloadedFailed' : 'liveDownloadedStopped'
  tell(status, say(word), word === 'liveDownloaded' ? '' : 'bad')
}

function hasRun(lesson: LiveLesson): boolean {
  const { edits, choices } = givenNow(lesson)
  const { last } = lesson.results
  return areSame(choices, last?.choices) && edits.every((edit, at) => edit === last?.edits[at])
}

async function attemptOf(lesson: LiveLesson, starter: Panel, signal: AbortSignal): Promise<Attempt> {
  const positions = programOf(lesson, starter)
  const outcome = await runCells(lesson, { positions, choices: choicesNow(lesson), signal })
  const [own, check] = [outcome.results[positions.length - 2], outcome.results[positions.length - 1]]
  const { error } = learnersRun(outcome)
  const thrown: Output[] = error ? [{ kind: 'error', text: error.text }] : []
  return { outputs: [...(own?.outputs ?? []), ...thrown], claims: check?.claims ?? [] }
}
