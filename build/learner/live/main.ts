// What a cell's buttons do. Loaded on the first click. `running/` talks to workers, `state/` holds plain results, and
// `display/` writes to the page. Only this file and run-cells.ts use all three.

import { tell } from '../../theme/client/dom.ts'
import type { Action, CellView } from '../page/cell-view.ts'
import type { Controls } from '../page/controls.ts'
import type { Parts } from '../page/parts.ts'
import { useWords } from '../page/words.ts'
import type { Work } from '../page/work.ts'
import type { Manifest, Published } from '../program.ts'
import { ChangeBar } from './display/change-bar.ts'
import { Numbers } from './display/numbers.ts'
import { PageResults } from './display/page-results.ts'
import { Panel } from './display/panel.ts'
import { reportBrokenClaims, reportCheck } from './display/report.ts'
import { changedSentences } from './display/sentences.ts'
import { runCells, stopRun } from './run-cells.ts'
import { Workers } from './running/workers.ts'
import { learnersRun, type Outcome, ranToEnd } from './state/outcome.ts'
import { ReadersResults } from './state/readers-results.ts'
import { say } from './words.ts'

export type Actions = Record<Action, (view: CellView) => Promise<void> | void> & {
  download(status: HTMLElement): Promise<void>
  /** The reader reaches for a control, so a run is likely to follow. */
  prepare(): void
  /** The reader's choices have changed. Resolves once the page shows the results of the latest. */
  follow(): Promise<void>
}

/** How long a download waits for edits that the reader has not run. */
const downloadWaitSeconds = 10

export function lessonActions(
  published: Published,
  manifest: Manifest,
  views: CellView[],
  parts: Parts,
  work: Work,
  controls?: Controls,
): Actions {
  if (published.version !== manifest.version) throw new Error('The site has changed since this page was opened.')
  useWords(published.words)
  const codeAt = new Map(published.cells.map(({ position, code }) => [position, code]))
  const [own = [], ...attempts] = published.programs
  const results = new ReadersResults()
  const numbers = new Numbers(published.description)
  const page = new PageResults(results, numbers)
  const bar = new ChangeBar(page)
  const workers = new Workers(published, parts)
  const host = { parts, numbers, work, edited: () => workers.prepare('sucrase') }
  const panels = new Map(views.map((view) => [view.position, new Panel(view, codeAt.get(view.position) ?? '', host)]))
  const lesson = { published, panelAt: panels, workers, results, page, parts, controls }
  const panelOf = (view: CellView): Panel => panels.get(view.position) as Panel
  const ownPanels = own.flatMap((position) => panels.get(position) ?? [])
  const hasEdits = (): boolean => ownPanels.some(({ saved }) => saved.code !== undefined)
  const ownEdits = (): string => JSON.stringify(ownPanels.map(({ saved }) => saved.code))
  let latest: Promise<unknown> = Promise.resolve()
  /** The last run of the lesson's own cells. */
  let last: { edits: string; outcome: Outcome } | undefined

  /** One at a time: a new action stops the run before it, and waits until that has been reported. */
  function inTurn(action: () => Promise<void>): Promise<void> {
    stopRun()
    const turn: Promise<void> = latest.then(() => (latest === settled ? action() : undefined))
    const settled: Promise<unknown> = turn.catch(() => {})
    latest = settled
    return turn
  }

  function forgetResults(): void {
    results.clear()
    page.showPublished()
  }

  async function runLesson(pressed: Panel): Promise<void> {
    bar.choose(true)
    const edits = ownEdits()
    const report = await runCells(lesson, pressed, own)
    last = { edits, outcome: report }
    results.end()
    if (ranToEnd(report) || hasEdits()) page.showEnd()
    else forgetResults()
    reportBrokenClaims(report)
    pressed.showFinding(changedSentences())
    const differs = bar.update()
    if (ranToEnd(report)) pressed.setStatus(say(differs ? (hasEdits() ? 'liveChanged' : 'liveDiffers') : 'liveSame'))
  }

  async function runAttempt(pressed: Panel, isCheck: boolean): Promise<void> {
    const program = attempts.find((positions) => positions.at(-2) === pressed.view.position) ?? []
    const report = await runCells(lesson, pressed, isCheck ? program : program.slice(0, -1))
    if (isCheck) reportCheck(report)
    else if (ranToEnd(report)) pressed.setStatus(say('liveRan'))
  }

  async function reset(panel: Panel): Promise<void> {
    panel.reset()
    if (panel.ownArea) return
    if (hasEdits() && results.cells.size > 0) return runLesson(panel)
    bar.choose(true)
    forgetResults()
    for (const each of ownPanels) {
      each.clear()
      each.showVariables(undefined)
      each.saved.setRan(undefined)
    }
    bar.update()
  }

  /** A notebook's outputs must be those of its code, so edits that have not been run are run first. */
  async function download(status: HTMLElement): Promise<void> {
    const { downloadNotebook } = (await parts.shared<typeof import('./notebook.ts')>('notebook.js'))()
    const edited = [...panels.values()].find(({ saved, ownArea }) => !ownArea && saved.code !== undefined)
    if (edited && last?.edits !== ownEdits()) {
      tell(status, say('liveRunningFirst'))
      const timer = setTimeout(stopRun, downloadWaitSeconds * 1000)
      await inTurn(() => runLesson(edited)).finally(() => clearTimeout(timer))
    }
    // Another button may have taken the run's turn.
    const outcome = last?.edits === ownEdits() ? last.outcome : undefined
    const run = edited && learnersRun(outcome)
    await downloadNotebook(manifest, parts, [...panels.values()], run)
    const word = !run || run.hasEnded ? 'liveDownloaded' : run.error ? 'liveDownloadedFailed' : 'liveDownloadedStopped'
    tell(status, say(word), word === 'liveDownloaded' ? '' : 'bad')
  }

  return {
    download,
    prepare: () => workers.prepare(),
    follow: () => inTurn(() => runLesson(ownPanels[0] as Panel)),
    Run(view) {
      const panel = panelOf(view)
      panel.isWatched = true
      return inTurn(() => (panel.ownArea ? runAttempt(panel, false) : runLesson(panel)))
    },
    Check: (view) => inTurn(() => runAttempt(panelOf(view), true)),
    Edit: (view) => panelOf(view).edit(),
    Reset: (view) => inTurn(() => reset(panelOf(view))),
    Stop: stopRun,
  }
}
