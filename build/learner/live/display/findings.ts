// What a run of the lesson has changed, told briefly under the cell that was run.
import type { CellResult } from '../../../executor/recording.ts'
import type { StringKey } from '../../../strings/strings.ts'
import { make } from '../../../theme/client/dom.ts'
import { ranToEnd } from '../state/outcome.ts'
import { say } from '../words.ts'
import { withheldCells } from './covers.ts'
import type { Panel } from './panel.ts'
import type { Report } from './report.ts'
import { changedSentences } from './sentences.ts'

const mostClaims = 20

export interface Changes {
  /** By the cell's position in the lesson, in the order of the run. */
  cells: ReadonlyMap<number, CellResult>
  /** Whether the page shows anything other than what was published. */
  differs: boolean
  /** Whether the reader has edited or set anything. */
  isReaders: boolean
}

/** It replaces what it showed before, so it is called again when a prediction is revealed. */
export function reportChanges(report: Report, changes: Changes): void {
  const { pressed, panels } = report
  const withheld = withheldCells(changes.cells)
  const quoted = new Set<string>()
  let isPast = false
  let isBelow = false
  for (const [at, [position, { claims }]] of [...changes.cells].entries()) {
    const panel = panels[at]
    const broken = withheld.has(position) ? [] : claims.flatMap(({ text, holds }) => (holds ? [] : String(text)))
    isBelow ||= panel === pressed
    // A later cell's claims may depend on a covered result.
    isPast ||= isBelow && withheld.has(position)
    if (panel === pressed || !(isPast || (panel && isNear(panel, pressed)))) for (const text of broken) quoted.add(text)
    if (panel !== pressed) panel?.report.showFindings(claimBox(broken, true))
  }
  const own = report.results[panels.indexOf(pressed)]?.claims.some(({ holds }) => !holds) ?? false
  const sentences = changedSentences(pressed.view.element)
  pressed.report.showFindings(claimBox([...quoted], own).concat(sentences ?? []))
  if (ranToEnd(report)) pressed.report.conclude(say(verdictOf(pressed, withheld, changes)))
}

/** Near enough to be on the screen with it, so that its claims need no quoting. */
function isNear(panel: Panel, pressed: Panel): boolean {
  const gap = panel.view.element.getBoundingClientRect().bottom - pressed.view.status.getBoundingClientRect().top
  return Math.abs(gap) < innerHeight / 4
}

/** The first claim, and the others in a fold. The change bar leads to those that `areOwn`, and not to quotes. */
function claimBox(texts: string[], areOwn: boolean): HTMLElement[] {
  const [first, ...others] = new Set(texts)
  if (first === undefined) return []
  const className = areOwn ? 'claim broken' : 'claim'
  const line = [make('b', '', say('liveBroken')), ' ', first]
  if (others.length === 0) return [make('p', className, ...line)]
  const summary = make('summary', '', ...line, ' ', make('span', 'aside', say('liveMore', { n: others.length })))
  const items = others.slice(0, mostClaims).map((text) => make('li', '', text))
  return [make('details', className, summary, make('ul', '', ...items))]
}

function verdictOf(pressed: Panel, withheld: Set<number>, { differs, isReaders }: Changes): StringKey {
  if (withheld.has(pressed.view.position)) return 'liveCovered'
  if (differs) return isReaders ? 'liveChanged' : 'liveDiffers'
  // Whether a covered result has changed is part of its answer.
  return isReaders && withheld.size > 0 ? 'liveSomeCovered' : 'liveSame'
}
