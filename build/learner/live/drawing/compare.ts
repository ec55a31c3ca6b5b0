import type { Figure } from '../../../figure/figure.ts'
import { holdsLines } from '../../../figure/svg/markup.ts'
import { type SvgElement, textOf } from '../../../figure/svg/tree.ts'
import { emptyDrawing } from './fill.ts'
import { sliceSize, spelling } from './read.ts'

/** Whether the page was published with this drawing. `tree` is the figure's SVG. */
export function* isSameDrawing(figure: Figure, tree: SvgElement, published: Element): Generator<void, boolean> {
  const root = published.cloneNode() as Element
  root.removeAttribute('aria-label')
  if (
    !emptyDrawing(figure, figure.svg.slice(0, figure.svg.indexOf('>')))
      .cloneNode()
      .isEqualNode(root)
  )
    return false
  const pending: [SvgElement, Element | null][] = [[tree, published.firstElementChild]]
  let compared = 0
  for (const [node, element] of pending) {
    let twin = element?.firstElementChild
    for (const child of node.children) {
      if (child.type === 'text') continue
      if (!twin || !isAlike(child, twin)) return false
      pending.push([child, twin])
      twin = twin.nextElementSibling
      if (++compared % sliceSize === 0) yield
    }
    if (twin) return false
  }
  return true
}

function isAlike(node: SvgElement, element: Element): boolean {
  const names = element.getAttributeNames()
  return (
    node.name === element.localName &&
    names.length === Object.keys(node.attributes).length &&
    names.every((name) => node.attributes[spelling(name)] === element.getAttribute(name)) &&
    (holdsLines(node.name) || textOf(node) === element.textContent)
  )
}
