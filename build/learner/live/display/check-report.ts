// Tells the reader how an attempt fared against its check.
import type { Claim } from '../../../executor/recording.ts'
import { button, make } from '../../../theme/client/dom.ts'
import { type Outcome, ranToEnd } from '../state/outcome.ts'
import { say } from '../words.ts'
import { visit } from './marks.ts'
import type { Panel } from './panel.ts'
import type { Report } from './report.ts'

const mostListed = 200

/** What the reader has changed above an exercise, and how the attempt fares without that. */
export interface ChangesAbove {
  edited: Panel[]
  hasChoices: boolean
  asPublished: Outcome
}

/** `length` is that of the program, which ends with the attempt and its check. */
function claimsOf({ results }: Outcome, length: number): Claim[] {
  // As when the build checks a solution, a false claim in the attempt itself fails it too.
  const own = results[length - 2]?.claims.filter(({ holds }) => !holds) ?? []
  return [...own, ...(results[length - 1]?.claims ?? [])]
}

export function passes(outcome: Outcome, length: number): boolean {
  const claims = claimsOf(outcome, length)
  return ranToEnd(outcome) && claims.length > 0 && claims.every(({ holds }) => holds)
}

export function reportCheck(report: Report, above?: ChangesAbove): void {
  const { pressed, panels } = report
  const claims = claimsOf(report, panels.length)
  const passesHere = passes(report, panels.length)
  const isSolved = passes(above?.asPublished ?? report, panels.length)
  pressed.report.showFindings(claims.length > 0 ? [checkList(claims)] : [])
  if (above && fingerprint(report, panels.length) !== fingerprint(above.asPublished, panels.length))
    pressed.report.alerts.prepend(reasonBox(pressed, above, passesHere, isSolved))
  const n = claims.filter(({ holds }) => holds).length
  if (isSolved) pressed.report.conclude(say(passesHere ? 'livePassed' : 'livePassedAsPublished'), 'good')
  else if (passesHere) pressed.report.conclude(say('livePassedOnlyChanged'), 'bad')
  else if (ranToEnd(report)) pressed.report.conclude(say('liveNotYet', { n, total: claims.length }), 'bad')
}

/** Equal for two runs that ended in the same cell with the same verdicts. */
function fingerprint(outcome: Outcome, length: number): string {
  return [ranToEnd(outcome), outcome.lastCell, ...claimsOf(outcome, length).map(({ holds }) => holds)].join()
}

function reasonBox(
  pressed: Panel,
  { edited, hasChoices }: ChangesAbove,
  passesHere: boolean,
  isSolved: boolean,
): HTMLElement {
  const cause = edited.length === 0 ? 'liveSettingsAbove' : hasChoices ? 'liveBothAbove' : 'liveEditAbove'
  const nearest = edited.at(-1)
  const ways = [
    nearest && button('', say('liveGoToEdit'), () => visit(nearest.view.element)),
    pressed.view.button('Recheck', say('liveResetAndCheck')),
  ]
  return make(
    'div',
    'reason',
    make('p', '', say(passesHere || isSolved ? cause : 'liveFailsAsPublished')),
    nearest && !isSolved && passesHere && make('p', '', say('liveMoveHere')),
    make('p', 'ways', ...ways),
  )
}

function checkList(claims: Claim[]): HTMLElement {
  const items = claims.slice(0, mostListed).map(({ text, holds }) => {
    const verdict = make('span', 'sr-only', say(holds ? 'liveHolds' : 'liveFails'), ': ')
    return make('li', holds ? 'holds' : 'fails', verdict, String(text))
  })
  return make('ul', 'checks', ...items)
}
