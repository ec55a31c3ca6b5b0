// What the dock tells a reader about the results of their choices.
import { button, type Content, make } from '../../../theme/client/dom.ts'
import { errorOf, type Outcome } from '../state/outcome.ts'
import { say } from '../words.ts'
import { inEnglish } from './advice.ts'
import { visit } from './marks.ts'
import type { Panel } from './panel.ts'

const mostClaims = 3
const longestText = 300

const notice = (className: string, ...content: Content[]): HTMLElement => make('p', `notice ${className}`, ...content)
const shortened = (text: string): string => String(text).replace(new RegExp(`^(.{${longestText}}).+`, 'su'), '$1…')

/** `texts` are those of the claims that are false. */
export function claimNotices(texts: string[]): HTMLElement[] {
  const shown = texts
    .slice(0, mostClaims)
    .map((text) => notice('claim', make('b', '', say('liveBroken')), ' ', shortened(text)))
  const more = texts.length - shown.length
  return more > 0 ? [...shown, notice('claim', say('liveMore', { n: more }))] : shown
}

/** Why a run did not come to its end. `panel` is of the cell that it was in, and `timeout` is in seconds. */
export function endingNotices(outcome: Outcome, panel: Panel | undefined, timeout: number): HTMLElement[] {
  const { type } = outcome.ending
  const error = errorOf(outcome)
  if (type === 'blocked') return [notice('ended', make('b', '', say('liveForbidden')), ' ', say('liveForbiddenAdvice'))]
  if (type === 'stopped') return [notice('ended', make('b', '', say('liveStopped')), ' ', say('liveGrey'))]
  const cause = type === 'timeout' ? say('liveTimeout', { n: timeout }) : error && inEnglish(shortened(error.message))
  if (!cause) return []
  const goTo = panel && button('', say('liveElsewhere'), () => explain(panel))
  if (goTo) goTo.value = String(panel.view.position)
  return [notice('ended', make('b', '', say('liveStopsHere')), ' ', cause, make('br', ''), say('liveGrey'), ' ', goTo)]
}

/** The cell's own Run gives the whole report, with the line and advice. */
function explain({ view }: Panel): void {
  visit(view.run)
  view.run.click()
}

export function slowNotice(stop: () => void): HTMLElement {
  return notice('slow', say('liveStillWorking'), ' ', button('', say('liveStop'), stop))
}
