import type { Parts } from '../page/parts.ts'
import type { PublishedCell } from '../program.ts'
import type { Panel } from './panel.ts'
import { type Display, Progress } from './progress.ts'
import type { Outcome } from './report.ts'
import type { Results } from './results.ts'
import type { Job, Listener, Runner } from './runner.ts'
import type { Tools } from './tools.ts'
import { say } from './words.ts'

/** A cell of a run. A hidden one has no panel. */
export interface Step {
  cell: PublishedCell
  panel?: Panel
}

export interface Stage {
  runner: Runner
  results: Results
  tools: Tools
  parts: Parts
}

/** Runs cells, and shows their results as they come. An attempt at an exercise shows only its own. */
export async function runCells(
  { runner, results, tools, parts }: Stage,
  pressed: Panel,
  steps: Step[],
): Promise<Omit<Outcome, 'isCheck' | 'timeout'>> {
  const { ownArea } = pressed
  const panels = steps.map(({ panel }) => panel)
  const affected = ownArea ? [pressed] : panels.flatMap((panel) => panel ?? [])
  const watched = panels.flatMap((panel, at) => (panel?.isWatched && affected.includes(panel) ? at : []))
  const unreached = new Set(watched)
  const display: Display = {
    result(at, result, isWhole) {
      const { cell, panel } = steps[at] as Step
      if (!ownArea) results.update(cell.position, result, isWhole)
      else if (panel === pressed) ownArea.show(result, new Map(), isWhole)
    },
    variables(at, variables) {
      if (unreached.delete(at)) panels[at]?.showVariables(variables)
    },
  }
  let progress = new Progress(display)
  const listener: Listener = {
    async started(wanted) {
      progress.flush()
      progress = new Progress(display)
      if (!ownArea) results.begin()
      if (wanted.has('drawing')) tools.figures ??= (await parts.shared<Tools['figures']>('figures.js'))()
    },
    heard: (reply) => progress.hear(reply),
  }

  for (const panel of affected) {
    panel.clear()
    panel.saved.setRan(panel.saved.code)
  }
  pressed.setRunning(true)
  pressed.setStatus(say('liveRunning'), 'running')
  const ending = await runner
    .run(jobOf(steps, watched), listener)
    .catch((thrown) => {
      for (const panel of affected) panel.saved.setRan(undefined)
      pressed.setStatus(undefined)
      throw thrown
    })
    .finally(() => pressed.setRunning(false))

  progress.flush()
  if (ending.type === 'done' && ending.unfinished) progress.settle(ending.unfinished.cell, ending.unfinished.result)
  if (ownArea && !progress.results[panels.indexOf(pressed)]) ownArea.restore()
  for (const at of unreached) panels[at]?.showVariables(undefined)
  return { ending, pressed, panels, results: progress.results, lastCell: progress.cell }
}

function jobOf(steps: Step[], watched: number[]): Job {
  const cells = steps.map(({ cell: { code, mustThrow, isCheck }, panel }) => ({
    code: panel?.saved.code ?? code,
    mustThrow,
    isCheck,
  }))
  const parts = steps.flatMap(({ cell }) => cell.parts)
  const isEdited = steps.some(({ panel }) => panel?.saved.code !== undefined)
  return { cells, watched, parts: isEdited ? [...parts, 'sucrase'] : parts }
}
