// Tells the reader how a run ended.
import type { Frame, RunDiagnostic } from '../../../executor/program.ts'
import { button, type Content, make } from '../../../theme/client/dom.ts'
import { diagnosticsOf, errorOf, type Outcome } from '../state/outcome.ts'
import { say } from '../words.ts'
import { adviceFor, inEnglish } from './advice.ts'
import { visit } from './marks.ts'
import type { Panel } from './panel.ts'
import { placesOf, whereLines } from './where.ts'

/** Where on the page a run is reported. */
export interface Setting {
  /** The cell whose button was pressed. */
  pressed: Panel
  /** By position in the run. A hidden cell has no panel. */
  panels: (Panel | undefined)[]
  isCheck: boolean
}

export interface Report extends Outcome, Setting {}

interface Fault {
  cause: Content
  frames: Frame[]
  advice: Content[]
  isMild?: boolean
}

/** Says why a run did not come to its end, and shows its warnings. `timeout` is in seconds. */
export function reportEnding(report: Report, timeout: number): void {
  const { ending, pressed, lastCell } = report
  if (ending.type === 'stopped') pressed.report.conclude(say('liveStopped'))
  else if (ending.type === 'blocked')
    showFault({ cause: say('liveForbidden'), frames: [], advice: [say('liveForbiddenAdvice')] }, report)
  else if (ending.type === 'timeout') {
    showFault({ cause: say('liveTimeout', { n: timeout }), frames: [{ cell: lastCell }], advice: [] }, report)
    pressed.report.conclude(say('liveStopped'), 'bad')
  } else {
    const error = errorOf(report)
    for (const each of diagnosticsOf(report))
      if (each === error || each.severity === 'warning') reportDiagnostic(each, report)
    if (error) pressed.report.conclude(say('liveFailed'), 'bad')
  }
}

function reportDiagnostic(diagnostic: RunDiagnostic, report: Report): void {
  const { frames, severity, message } = diagnostic
  const [place] = placesOf(frames, report.panels)
  const isMild = severity === 'warning'
  // The author has already seen the warnings of the published code, and those of other cells are not an attempt's.
  if (isMild && (place?.panel.saved.code === undefined || homeOf(frames, report) !== place.panel)) return
  const outermost = frames.at(-1)
  const inCheck = report.isCheck && outermost && 'cell' in outermost && outermost.cell === report.panels.length - 1
  const note = inCheck ? say('liveInCheck') : !place && say('liveInHidden')
  showFault({ cause: inEnglish(message), frames, advice: [adviceFor(diagnostic), note], isMild }, report)
}

/** An exercise's report stays within its own cell, where the next attempt replaces all of it. */
function homeOf(frames: Frame[], { pressed, panels }: Setting): Panel {
  return (!pressed.ownArea && placesOf(frames, panels).at(-1)?.panel) || pressed
}

function showFault({ cause, frames, advice, isMild }: Fault, setting: Setting): void {
  const { pressed, panels } = setting
  const home = homeOf(frames, setting)
  const paragraphs = advice.map((each) => each && make('p', '', each))
  const box = make('div', 'fault', make('p', 'cause', cause), ...whereLines(frames, panels, home), ...paragraphs)
  box.classList.toggle('mild', !!isMild)
  home.report.alerts.append(box)
  if (isMild) return
  const own = placesOf(frames, panels).find(({ panel }) => panel === home)
  home.markError(own?.at)
  const goThere = button('', say('liveElsewhere'), () => visit(box))
  if (home !== pressed) pressed.report.alerts.append(make('div', 'fault', goThere))
}
