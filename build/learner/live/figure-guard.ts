// A reader's code could tamper with the SVG guard in the worker, so the page sanitises each figure again.
import type { Figure } from '../../figure/figure.ts'
import { openRoot } from '../../figure/svg/markup.ts'
import { isSameDrawing } from './drawing/compare.ts'
import { emptyDrawing, fill } from './drawing/fill.ts'
import { readDrawing } from './drawing/read.ts'

/** The worker has themed the colours. */
const asGiven = { paint: String, step: String }

/**
 * Gives `published` itself if the figure is the same, and throws what the guard refuses. Ids in a new drawing start
 * with `idPrefix`. It yields often, so that a large figure need not block the page.
 */
export function* guardedDrawing(figure: Figure, idPrefix: string, published?: Element): Generator<void, Element> {
  const tree = yield* readDrawing(figure.svg)
  if (published && (yield* isSameDrawing(figure, tree, published))) return published
  const root = openRoot(tree, idPrefix, asGiven)
  const drawing = emptyDrawing(figure, root.start)
  yield* fill(drawing.firstElementChild as Element, root)
  root.scope.ids.checkAllDefined()
  return drawing
}
