// Tells the reader how a run ended.
import type { CellFrame, RunDiagnostic } from '../../../executor/program.ts'
import type { Claim } from '../../../executor/recording.ts'
import { button, make } from '../../../theme/client/dom.ts'
import { diagnosticsOf, errorOf, type Outcome, ranToEnd } from '../state/outcome.ts'
import { say } from '../words.ts'
import { visit } from './marks.ts'
import type { Panel } from './panel.ts'

/** An outcome, and where on the page to report it. */
export interface Report extends Outcome {
  /** The cell whose button was pressed. */
  pressed: Panel
  /** By position in the run. A hidden cell has no panel. */
  panels: (Panel | undefined)[]
  isCheck: boolean
}

/** Says why a run did not come to its end, and shows its warnings. `timeout` is in seconds. */
export function reportEnding(report: Report, timeout: number): void {
  const { ending, pressed, panels, lastCell } = report
  if (ending.type === 'stopped') pressed.setStatus(say('liveStopped'))
  else if (ending.type === 'blocked') {
    pressed.showAlert(make('p', 'cause', say('liveForbidden')), make('p', '', say('liveForbiddenAdvice')))
    pressed.setStatus(undefined)
  } else if (ending.type === 'timeout') {
    const panel = panels[lastCell] ?? pressed
    pointTo(panel.showAlert(make('p', 'cause', say('liveTimeout', { n: timeout }))), panel, pressed)
    pressed.setStatus(say('liveStopped'), 'bad')
  } else {
    const error = errorOf(report)
    for (const each of diagnosticsOf(report))
      if (each === error || each.severity === 'warning') reportDiagnostic(each, report)
    if (error) pressed.setStatus(say('liveFailed'), 'bad')
  }
}

function reportDiagnostic(diagnostic: RunDiagnostic, { pressed, panels, isCheck }: Report): void {
  const frames = diagnostic.frames.filter((frame): frame is CellFrame => 'cell' in frame)
  const visible = frames.find(({ cell }) => panels[cell])
  const panel = visible && panels[visible.cell]
  if (diagnostic.severity === 'warning') {
    // The author has already seen the warnings of the published code.
    if (panel?.saved.code !== undefined) panel.showDiagnostic(diagnostic, visible)
  } else if (panel) pointTo(panel.showDiagnostic(diagnostic, visible), panel, pressed)
  else {
    const inCheck = isCheck && frames.at(-1)?.cell === panels.length - 1
    pressed.showDiagnostic(diagnostic, undefined, say(inCheck ? 'liveInCheck' : 'liveInHidden'))
  }
}

function pointTo(alert: HTMLElement, panel: Panel, pressed: Panel): void {
  if (panel !== pressed) pressed.showAlert(button('', say('liveElsewhere'), () => visit(alert)))
}

/** Each goes under its own cell, and under the one that the reader is looking at. */
export function reportBrokenClaims({ pressed, panels, results }: Report): void {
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

export function reportCheck(report: Report): void {
  const { pressed, panels, results } = report
  const checked = results[panels.length - 1]?.claims ?? []
  // As when the build checks a solution, a false claim in the attempt itself fails it too.
  const claims = [...(results[panels.length - 2]?.claims.filter(({ holds }) => !holds) ?? []), ...checked]
  if (claims.length > 0) pressed.showFinding(checkList(claims))
  if (!ranToEnd(report)) return
  const n = claims.filter(({ holds }) => holds).length
  if (n === 0 || n < claims.length) pressed.setStatus(say('liveNotYet', { n, total: claims.length }), 'bad')
  else {
    pressed.setStatus(say('livePassed'), 'good')
    pressed.saved.solve()
  }
}

function checkList(claims: Claim[]): HTMLElement {
  const items = claims.slice(0, 200).map(({ text, holds }) => {
    const verdict = make('span', 'sr-only', say(holds ? 'liveHolds' : 'liveFails'), ': ')
    return make('li', holds ? 'holds' : 'fails', verdict, String(text))
  })
  return make('ul', 'checks', ...items)
}
