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
  const { pressed } = report
  const withheld = withheldCells(changes.cells)
  const { homes, quotes } = placeClaims(report, changes.cells, withheld)
  for (const [panel, texts] of homes) if (panel !== pressed) panel.report.showFindings(claimBox(texts, true))
  const own = homes.get(pressed) ?? []
  const sentences = changedSentences(pressed.view.element)
  pressed.report.showFindings(claimBox([...own, ...quotes], own.length > 0).concat(sentences ?? []))
  if (ranToEnd(report)) pressed.report.conclude(say(verdictOf(pressed, withheld, changes)))
}

/**
 * A false claim's home is under its cell. A hidden cell's is under the cell above it, or under the pressed one if that
 * comes first. Those that the pressed cell may have broken further down are quoted there, up to a closed cover.
 */
function placeClaims(
  { pressed, panels }: Report,
  cells: Changes['cells'],
  withheld: Set<number>,
): { homes: Map<Panel, string[]>; quotes: string[] } {
  const homes = new Map<Panel, string[]>()
  const quotes: string[] = []
  const pressedAt = panels.indexOf(pressed)
  let above: Panel | undefined
  let isPastCover = false
  for (const [at, [position, { claims }]] of [...cells].entries()) {
    above = panels[at] ?? above
    isPastCover ||= at >= pressedAt && withheld.has(position)
    const isQuotable = at > pressedAt && !isPastCover
    const home = panels[at] ?? (isQuotable ? undefined : above) ?? pressed
    const broken = withheld.has(position) ? [] : claims.flatMap(({ text, holds }) => (holds ? [] : String(text)))
    homes.set(home, (homes.get(home) ?? []).concat(broken))
    if (isQuotable && !isNear(home, pressed)) quotes.push(...broken.slice(0, mostClaims))
  }
  return { homes, quotes }
}

/** Near enough to be on the screen with it, so that its claims need no quoting. */
function isNear(panel: Panel, pressed: Panel): boolean {
  const gap = panel.view.element.getBoundingClientRect().bottom - pressed.view.status.getBoundingClientRect().top
  return gap < innerHeight / 4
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
