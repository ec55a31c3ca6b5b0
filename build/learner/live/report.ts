// Tells the reader how a run ended.
import type { CellFrame, RunDiagnostic } from '../../executor/program.ts'
import type { CellResult, Claim } from '../../executor/recording.ts'
import { button, make } from '../page/dom.ts'
import { visit } from './marks.ts'
import type { Panel } from './panel.ts'
import type { Ending } from './runner.ts'
import { say } from './words.ts'

export interface Outcome {
  ending: Ending
  /** The cell whose button was pressed. */
  pressed: Panel
  /** These two are by position in the run. A hidden cell has no panel. */
  panels: (Panel | undefined)[]
  results: CellResult[]
  lastCell: number
  isCheck: boolean
  timeout: number
}

/** A false claim has its own report, and a learner may well mend a cell that was published to show an error. */
export function learnersProblems(ending: Ending): RunDiagnostic[] {
  const problems = ending.type === 'done' ? ending.problems : []
  return problems.filter(({ code }) => code !== 'false-claim' && code !== 'did-not-throw')
}

/** Returns whether the run came to its end. */
export function reportEnding(outcome: Outcome): boolean {
  const { ending, pressed, panels, lastCell, timeout } = outcome
  if (ending.type === 'stopped') pressed.setStatus(say('liveStopped'))
  else if (ending.type === 'forbidden') {
    pressed.showFault(make('p', 'cause', say('liveForbidden')), make('p', '', say('liveForbiddenAdvice')))
    pressed.setStatus(undefined)
  } else if (ending.type === 'timeout') {
    const panel = panels[lastCell] ?? pressed
    pointTo(panel.showFault(make('p', 'cause', say('liveTimeout', { n: timeout }))), panel, pressed)
    pressed.setStatus(say('liveStopped'), 'bad')
  } else {
    const problems = learnersProblems(ending)
    const error = problems.find(({ severity }) => severity === 'error')
    for (const problem of problems)
      if (problem === error || problem.severity === 'warning') reportProblem(problem, outcome)
    if (!error) return true
    pressed.setStatus(say('liveFailed'), 'bad')
  }
  return false
}

function reportProblem(problem: RunDiagnostic, { pressed, panels, isCheck }: Outcome): void {
  const frames = problem.frames.filter((frame): frame is CellFrame => 'cell' in frame)
  const visible = frames.find(({ cell }) => panels[cell])
  const panel = visible && panels[visible.cell]
  if (problem.severity === 'warning') {
    // The author has already weighed those of the published code.
    if (panel?.saved.code !== undefined) panel.showProblem(problem, visible)
  } else if (panel) pointTo(panel.showProblem(problem, visible), panel, pressed)
  else {
    const inCheck = isCheck && frames.at(-1)?.cell === panels.length - 1
    pressed.showProblem(problem, undefined, say(inCheck ? 'liveInCheck' : 'liveInHidden'))
  }
}

function pointTo(fault: HTMLElement, panel: Panel, pressed: Panel): void {
  if (panel !== pressed) pressed.showFault(button('', say('liveElsewhere'), () => visit(fault)))
}

/** Each goes under its own cell, and under the one that the reader is looking at. */
export function reportBrokenClaims({ pressed, panels, results }: Outcome): void {
  const broken = results.flatMap(({ claims }, cell) =>
    claims.flatMap(({ text, holds }) => (holds ? [] : { text, cell })),
  )
  for (const { text, cell } of broken.slice(0, 20)) {
    const own = panels[cell] ?? pressed
    for (const panel of new Set([own, pressed])) {
      const line = make('p', 'claim', make('b', '', say('liveBroken')), ' ', String(text))
      line.classList.toggle('broken', panel === own)
      panel.showFinding(line)
    }
  }
}

export function reportCheck({ pressed, panels, results }: Outcome, hasEnded: boolean): void {
  const checked = results[panels.length - 1]?.claims ?? []
  // As in the build's proof, a false claim in the attempt itself fails it too.
  const claims = [...(results[panels.length - 2]?.claims.filter(({ holds }) => !holds) ?? []), ...checked]
  if (claims.length > 0) pressed.showFinding(checkList(claims))
  if (!hasEnded) return
  const n = claims.filter(({ holds }) => holds).length
  if (n === 0 || n < claims.length) pressed.setStatus(say('liveNotYet', { n, total: claims.length }), 'bad')
  else {
    pressed.setStatus(say('livePassed'), 'good')
    pressed.saved.solve()
  }
}

function checkList(claims: Claim[]): HTMLElement {
  const item = ({ text, holds }: Claim): HTMLElement =>
    make(
      'li',
      holds ? 'holds' : 'fails',
      make('span', 'sr-only', say(holds ? 'liveHolds' : 'liveFails'), ': '),
      String(text),
    )
  return make('ul', 'checks', ...claims.slice(0, 200).map(item))
}
