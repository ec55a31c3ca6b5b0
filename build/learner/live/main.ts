// What a page's buttons and controls do. Loaded on their first use. `running/` talks to workers, `state/` holds plain
// results, and `display/` writes to the page. Only the files beside this one use all three.

import { controlsOnDemand } from '../inputs/on-demand.ts'
import type { Action, CellView } from '../page/cell-view.ts'
import type { Controls, FollowingLesson } from '../page/controls.ts'
import type { Parts } from '../page/parts.ts'
import { useWords } from '../page/words.ts'
import type { Work } from '../page/work.ts'
import type { Manifest, Published } from '../program.ts'
import { checkAttempt, editedAbove, runAttempt } from './attempts.ts'
import { useCaptions } from './display/captions/show.ts'
import { Numbers } from './display/numbers.ts'
import { Panel } from './display/panel.ts'
import { Screen } from './display/screen.ts'
import { download } from './download.ts'
import { Follower } from './follower.ts'
import { type LiveLesson, ownPanels } from './lesson.ts'
import { resetCell, runLesson } from './lesson-runs.ts'
import { prepareToRun } from './run-cells.ts'
import { Runner } from './running/runner.ts'
import { ReadersResults } from './state/readers-results.ts'
import { Turns } from './state/turns.ts'

export type Actions = FollowingLesson &
  Record<Action, (view: CellView) => Promise<void> | void> & {
    download(status: HTMLElement): Promise<void>
  }

export function lessonActions(
  published: Published,
  manifest: Manifest,
  views: CellView[],
  parts: Parts,
  work: Work,
  pagesControls?: Controls,
): Actions {
  if (published.version !== manifest.version) throw new Error('The site has changed since this page was opened.')
  useWords(published.words)
  if (pagesControls) document.body.classList.add('steady')
  const controls = pagesControls ?? controlsOnDemand(parts, work, published.words, () => follower.follow())
  const codeAt = new Map(published.cells.map(({ position, code }) => [position, code]))
  const results = new ReadersResults()
  const numbers = new Numbers(published.description)
  const screen = new Screen(results, numbers, controls, () => follower.follow())
  useCaptions(published, parts, numbers, (change) => screen.amend(change))
  const runner = new Runner(published, parts)
  const host = { parts, numbers, work, edited: () => runner.prepareToEdit() }
  const panelAt = new Map(views.map((view) => [view.position, new Panel(view, codeAt.get(view.position) ?? '', host)]))
  const own = published.programs[0] ?? []
  const lesson: LiveLesson = { published, own, panelAt, parts, runner, results, screen, controls }
  const turns = new Turns()
  const follower = new Follower(lesson, turns)
  const panelOf = (view: CellView): Panel => panelAt.get(view.position) as Panel
  const inTurn = (action: typeof runLesson, panel: Panel): Promise<void> =>
    turns.take((signal) => action(lesson, panel, signal))

  /** An edited cell reports the run. Choices alone need none to. */
  function run(): Promise<void> {
    const edited = ownPanels(lesson).find(({ saved }) => saved.code !== undefined)
    return edited ? inTurn(runLesson, edited) : follower.follow()
  }

  return {
    download: (status) => download(lesson, { manifest, turns, run }, status),
    prepare: () => prepareToRun(lesson),
    follow: () => follower.follow(),
    Run(view) {
      const panel = panelOf(view)
      panel.isWatched = true
      return inTurn(panel.ownArea ? runAttempt : runLesson, panel)
    },
    Check: (view) => inTurn(checkAttempt, panelOf(view)),
    async Recheck(view) {
      const edited = editedAbove(lesson, panelOf(view))
      // The button is about to go.
      view.run.focus({ preventScroll: true })
      controls.reset()
      for (const panel of edited) panel.reset()
      await (edited[0] ? inTurn(resetCell, edited[0]) : follower.follow())
      await inTurn(checkAttempt, panelOf(view))
    },
    Edit: (view) => panelOf(view).edit(),
    Reset: (view) => inTurn(resetCell, panelOf(view)),
    Stop: () => turns.stop(),
  }
}
