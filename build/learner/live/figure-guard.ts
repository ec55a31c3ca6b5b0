// A reader's code could tamper with the SVG guard in the worker, so the page sanitises each figure again.
import type { Figure } from '../../figure/figure.ts'
import { checkSize } from '../../figure/limit.ts'
import { inlineSvg } from '../../figure/output.ts'
import { serialise } from '../../figure/svg/serialise.ts'
import type { SvgElement } from '../../figure/svg/tree.ts'
import { all, parsed } from '../../theme/client/dom.ts'
import { isSameDrawing } from './drawing/compare.ts'
import { readDrawing } from './drawing/read.ts'
import { placeholder, takeSlices } from './drawing/slices.ts'

/**
 * Gives `published` itself if the figure is the same, and throws what the guard refuses. Ids in the result start with
 * `idPrefix`. It works in steps, since a large figure would otherwise block the page.
 */
export function* guardedDrawing(figure: Figure, idPrefix: string, published?: Element): Generator<void, Element> {
  const keepsColour = (): boolean => true
  const guarded = (tree: SvgElement): string => serialise(tree, idPrefix, () => {}, keepsColour)
  checkSize(figure.svg)
  const tree = yield* readDrawing(figure.svg)
  if (published && (yield* isSameDrawing(figure, tree, published))) return published
  const slices = takeSlices(tree)
  const drawing = parsed(inlineSvg({ ...figure, svg: guarded(tree) }, undefined))
  for (const place of all(`[${placeholder}]`, drawing)) {
    const slice = slices[Number(place.getAttribute(placeholder))]
    yield
    if (slice) place.replaceWith(...(parsed(guarded(slice)).firstElementChild?.children ?? []))
  }
  return drawing
}
