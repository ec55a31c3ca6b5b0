// Tells the reader how a run ended.
import type { Frame, RunDiagnostic } from '../../../executor/program.ts'
import { button, type Content, make } from '../../../theme/client/dom.ts'
import type { Stuck } from '../running/whereabouts.ts'
import { diagnosticsOf, errorOf, type Outcome } from '../state/outcome.ts'
import { say } from '../words.ts'
import { adviceFor, inEnglish, slowAdvice, stuckAdvice } from './advice.ts'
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
  const { ending, pressed, stuck } = report
  if (ending.type === 'blocked')
    showFault({ cause: say('liveForbidden'), frames: [], advice: [say('liveForbiddenAdvice')] }, report)
  else if (ending.type !== 'done') {
    const isLate = ending.type === 'timeout'
    const cause = isLate && say(stuck.kind ? 'liveTimedOut' : 'liveTimeout', { n: timeout })
    if (isLate || stuck.kind) showFault({ cause, frames: stuck.frames, advice: [stuckAdvice(stuck)] }, report)
    pressed.report.conclude(say('liveStopped'), isLate ? 'bad' : '')
  } else {
    const error = errorOf(report)
    for (const each of diagnosticsOf(report))
      if (each === error || each.severity === 'warning') reportDiagnostic(each, report)
    if (error) pressed.report.conclude(say('liveFailed'), 'bad')
  }
}

/** Says where a slow run is, under the button that can stop it. Without `stuck`, it takes that note away. */
export function reportSlow(stuck: Stuck | undefined, pressed: Panel, panels: Setting['panels']): void {
  const { alerts } = pressed.report
  const content = stuck && [make('p', '', slowAdvice(stuck)), ...whereLines(stuck.frames, panels, pressed)]
  // The first note is announced, and not each move from one loop to the next.
  const role = alerts.hasChildNodes() ? null : 'alert'
  alerts.replaceChildren(...(content ? [Object.assign(make('div', 'fault mild', ...content), { role })] : []))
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
  const box = make(
    'div',
    'fault',
    cause && make('p', 'cause', cause),
    ...whereLines(frames, panels, home),
    ...paragraphs,
  )
  box.classList.toggle('mild', !!isMild)
  home.report.alerts.append(box)
  if (isMild) return
  const own = placesOf(frames, panels).find(({ panel }) => panel === home)
  home.markError(own?.at)
  const goThere = button('', say('liveElsewhere'), () => visit(box))
  if (home !== pressed) pressed.report.alerts.append(make('div', 'fault', goThere))
}
