// What a cell's buttons do. Loaded on the first click.
import type { Action, CellView } from '../page/cell-view.ts'
import { tell } from '../page/dom.ts'
import type { Parts } from '../page/parts.ts'
import { useWords } from '../page/words.ts'
import type { Work } from '../page/work.ts'
import type { Manifest, Published, PublishedCell } from '../program.ts'
import { ChangeBar } from './change-bar.ts'
import { learnersRun } from './learners-run.ts'
import { Numbers } from './numbers.ts'
import { Panel } from './panel.ts'
import { type Outcome, reportBrokenClaims, reportCheck, reportEnding } from './report.ts'
import { Results } from './results.ts'
import { runCells } from './run-cells.ts'
import { Runner } from './runner.ts'
import { changedSentences } from './sentences.ts'
import type { Tools } from './tools.ts'
import { say } from './words.ts'
import { Workers } from './workers.ts'

export type Workbench = Record<Action, (view: CellView) => Promise<void> | void> & {
  download(status: HTMLElement): Promise<void>
}

/** How long a download waits for edits that the reader has not run. */
const downloadPatienceSeconds = 10

export function openWorkbench(
  published: Published,
  manifest: Manifest,
  views: CellView[],
  parts: Parts,
  work: Work,
): Workbench {
  if (published.version !== manifest.version) throw new Error('The site has changed since this page was opened.')
  useWords(published.words)
  const cellAt = new Map(published.cells.map((cell) => [cell.position, cell]))
  const [own = [], ...attempts] = published.programs
  const tools: Tools = { numbers: new Numbers(published.description) }
  const results = new Results(tools)
  const bar = new ChangeBar(results)
  const workers = new Workers(published, parts)
  const runner = new Runner(workers, published.timeout)
  const host = { parts, tools, work, edited: () => workers.prepare('sucrase') }
  const panels = new Map(
    views.map((view) => [view.position, new Panel(view, cellAt.get(view.position)?.code ?? '', host)]),
  )
  const panelOf = (view: CellView): Panel => panels.get(view.position) as Panel
  const hasEdits = (): boolean => own.some((position) => panels.get(position)?.saved.code !== undefined)
  const ownEdits = (): string => JSON.stringify(own.map((position) => panels.get(position)?.saved.code))
  let latest: Promise<unknown> = Promise.resolve()
  /** The last run of the lesson's own cells. */
  let last: { edits: string; outcome: Outcome } | undefined

  /** One at a time: a new action stops the run before it, and waits for that to have had its say. */
  function inTurn(action: () => Promise<void>): Promise<void> {
    runner.stop()
    const turn: Promise<void> = latest.then(() => (latest === settled ? action() : undefined))
    const settled: Promise<unknown> = turn.catch(() => {})
    latest = settled
    return turn
  }

  async function run(pressed: Panel, positions: number[], isCheck = false): Promise<Outcome> {
    const steps = positions.map((position) => ({
      cell: cellAt.get(position) as PublishedCell,
      panel: panels.get(position),
    }))
    const outcome = await runCells({ runner, results, tools, parts }, pressed, steps)
    workers.prepare()
    return { ...outcome, isCheck, timeout: published.timeout }
  }

  async function runLesson(pressed: Panel): Promise<void> {
    bar.choose(true)
    const edits = ownEdits()
    const outcome = await run(pressed, own)
    last = { edits, outcome }
    const hasEnded = reportEnding(outcome)
    if (hasEnded || hasEdits()) results.finish(true)
    else results.forget()
    reportBrokenClaims(outcome)
    pressed.showFinding(changedSentences())
    const differs = bar.update()
    if (hasEnded) pressed.setStatus(say(differs ? (hasEdits() ? 'liveChanged' : 'liveDiffers') : 'liveSame'))
  }

  async function runAttempt(pressed: Panel, isCheck: boolean): Promise<void> {
    const program = attempts.find((positions) => positions.at(-2) === pressed.view.position) ?? []
    const outcome = await run(pressed, isCheck ? program : program.slice(0, -1), isCheck)
    const hasEnded = reportEnding(outcome)
    if (isCheck) reportCheck(outcome, hasEnded)
    else if (hasEnded) pressed.setStatus(say('liveRan'))
  }

  async function reset(panel: Panel): Promise<void> {
    panel.reset()
    if (panel.ownArea) return
    if (hasEdits() && results.cells.size > 0) return runLesson(panel)
    bar.choose(true)
    results.forget()
    for (const each of own.flatMap((position) => panels.get(position) ?? [])) {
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
      const timer = setTimeout(() => runner.stop(), downloadPatienceSeconds * 1000)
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
    Run(view) {
      const panel = panelOf(view)
      panel.isWatched = true
      return inTurn(() => (panel.ownArea ? runAttempt(panel, false) : runLesson(panel)))
    },
    Check: (view) => inTurn(() => runAttempt(panelOf(view), true)),
    Edit: (view) => panelOf(view).edit(),
    Reset: (view) => inTurn(() => reset(panelOf(view))),
    Stop: () => runner.stop(),
  }
}
