// What a run must not give away while the reader has yet to reveal the output under a prediction.
import type { CellResult } from '../../../executor/recording.ts'
import { all } from '../../../theme/client/dom.ts'

/** By the cell's position in the lesson, in order. */
type Results = ReadonlyMap<number, CellResult>

const closedCover = '.covered:not([open])'

/**
 * The cells under a closed cover. A cell whose output is hidden, and that has no figure or input, goes with the cell
 * above it, since it is there to record and claim what that cell found.
 */
export function withheldCells(results: Results): Set<number> {
  const withheld = new Set<number>()
  if (!document.querySelector(closedCover)) return withheld
  const coveredFigures = new Set(all(`${closedCover} [data-figure]`).map(({ dataset }) => dataset.figure))
  let isCovered = false
  for (const [position, { outputs, values }] of results) {
    const shown = document.querySelector(`[data-cell="${position}"] .outputs`)
    const figures = outputs.filter((output) => output.kind === 'figure')
    if (shown || figures.length > 0 || values.some(({ control }) => control))
      isCovered = !!shown?.closest(closedCover) || figures.some(({ name }) => coveredFigures.has(name))
    if (isCovered) withheld.add(position)
  }
  return withheld
}

/** The keys of those cells' values. An input is the reader's own, and so no secret. */
export function withheldKeys(results: Results): Set<string> {
  const values = [...withheldCells(results)].flatMap((position) => results.get(position)?.values ?? [])
  return new Set(values.flatMap(({ key, control }) => (control ? [] : key)))
}

/** Whether a reader who is at `cell` would pass a closed cover on the way down to `node`. */
export function isPastCover(node: Node, cell: Element): boolean {
  const follows = (later: Node, earlier: Node): boolean =>
    !!(earlier.compareDocumentPosition(later) & Node.DOCUMENT_POSITION_FOLLOWING)
  const next = all(closedCover).find((cover) => follows(cover, cell))
  return !!next && follows(node, next)
}

export function onCoverToggle(follow: () => void): void {
  for (const cover of all('.covered')) cover.addEventListener('toggle', follow)
}
