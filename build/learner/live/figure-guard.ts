// A reader's code could tamper with the SVG guard in the worker, so the page sanitises each figure again.
import type { Figure } from '../../figure/figure.ts'
import { inlineSvg } from '../../figure/output.ts'
import { serialise } from '../../figure/svg/serialise.ts'
import { treeOf } from '../../figure/svg/tree.ts'
import { parsed } from '../../theme/client/dom.ts'

function unlabelled(svg: Element): Element {
  svg.removeAttribute('aria-label')
  return svg
}

export function isSameDrawing(figure: Figure, published: Element): boolean {
  return unlabelled(parsed(inlineSvg(figure, undefined))).isEqualNode(unlabelled(published.cloneNode(true) as Element))
}

/** Throws what the guard refuses. Ids in the result start with `idPrefix`. */
export function guardedDrawing(figure: Figure, idPrefix: string): Element {
  const keepsColour = (): boolean => true
  const svg = serialise(treeOf(parsed(figure.svg)), idPrefix, () => {}, keepsColour)
  return parsed(inlineSvg({ ...figure, svg }, undefined))
}
