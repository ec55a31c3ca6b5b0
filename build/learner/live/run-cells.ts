// Joins a run to the state and the display.
import type { StoredCell } from '../../executor/worker/messages.ts'
import type { Controls } from '../page/controls.ts'
import type { Parts } from '../page/parts.ts'
import type { Published, PublishedCell } from '../program.ts'
import { loadFigureGuard } from './display/figure.ts'
import type { PageResults } from './display/page-results.ts'
import type { Panel } from './display/panel.ts'
import { type Report, reportEnding } from './display/report.ts'
import { runJob } from './running/runner.ts'
import type { Workers } from './running/workers.ts'
import type { ReadersResults } from './state/readers-results.ts'
import { say } from './words.ts'

interface LiveLesson {
  published: Published
  /** By position in the lesson. A hidden cell has none. */
  panelAt: Map<number, Panel>
  workers: Workers
  results: ReadersResults
  page: PageResults
  parts: Parts
  controls?: Controls
}

let running = new AbortController()

export const stopRun = (): void => running.abort()

/** Runs cells, shows their results as they come, and reports how it ended. An attempt at an exercise shows only its own. */
export async function runCells(
  { published, panelAt, workers, results, page, parts, controls }: LiveLesson,
  pressed: Panel,
  positions: number[],
): Promise<Report> {
  const { ownArea } = pressed
  const cells = positions.flatMap((position) => published.cells.filter((cell) => cell.position === position))
  const panels = positions.map((position) => panelAt.get(position))
  const edits = panels.map((panel) => panel?.saved.code)
  const affected = ownArea ? [pressed] : panels.flatMap((panel) => panel ?? [])
  const watched = panels.flatMap((panel, at) => (panel?.isWatched && affected.includes(panel) ? at : []))
  const unreached = new Set(watched)

  for (const panel of affected) {
    panel.clear()
    panel.saved.setRan(panel.saved.code)
  }
  pressed.setRunning(true)
  pressed.setStatus(say('liveRunning'), 'running')
  for (const part of cells.flatMap((cell) => cell.parts)) workers.wanted.add(part)
  if (edits.some((edit) => edit !== undefined)) workers.wanted.add('sucrase')
  // A cached cell is skipped while neither it nor a cell above it is edited.
  const isUnedited = (cell: number): boolean => edits.slice(0, cell + 1).every((edit) => edit === undefined)
  const { url, cells: cached = [] } = published.cached ?? {}
  const count = cached.filter((cell) => cells[cell]?.isCached && isUnedited(cell)).length
  const stored = count > 0 ? parts.own<StoredCell[]>(url as string).then((part) => part().slice(0, count)) : undefined
  if (stored) workers.wanted.add('cached')
  running = new AbortController()
  const outcome = await runJob(workers, {
    cells: cells.map(({ code, mustThrow, isCheck }, at) => ({ code: edits[at] ?? code, mustThrow, isCheck })),
    choices: controls?.choices() ?? { settings: {}, seed: 0 },
    watched,
    stored,
    timeout: published.timeout,
    signal: running.signal,
    async starting() {
      if (!ownArea) results.begin()
      if (workers.wanted.has('drawing')) await loadFigureGuard(parts)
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
  })
    .catch((thrown) => {
      for (const panel of affected) panel.saved.setRan(undefined)
      pressed.setStatus(undefined)
      throw thrown
    })
    .finally(() => pressed.setRunning(false))

  if (ownArea && !outcome.results[panels.indexOf(pressed)]) ownArea.restore()
  for (const at of unreached) panels[at]?.showVariables(undefined)
  workers.prepare()
  const report = { ...outcome, pressed, panels, isCheck: !!cells.at(-1)?.isCheck }
  reportEnding(report, published.timeout)
  return report
}
