import type { Figure } from '../../../figure/figure.ts'
import { inlineSvg } from '../../../figure/output.ts'
import type { SvgElement, SvgNode } from '../../../figure/svg/tree.ts'
import { parsed } from '../../../theme/client/dom.ts'

const elementsInStep = 500

/** Whether the page was published with this drawing. `tree` is the figure's SVG. */
export function* isSameDrawing(figure: Figure, tree: SvgElement, published: Element): Generator<void, boolean> {
  const empty = `${figure.svg.slice(0, figure.svg.indexOf('>'))}></svg>`
  const roots = [parsed(inlineSvg({ ...figure, svg: empty }, undefined)), published].map((root) => {
    const bare = root.cloneNode() as Element
    bare.removeAttribute('aria-label')
    return bare
  })
  if (!roots[0]?.isEqualNode(roots[1] as Element)) return false

  // On the page, the marks are in a group that hides them from screen readers.
  const pairs: [SvgElement, Element][] = [[tree, published.firstElementChild as Element]]
  let count = 0
  for (const [{ children }, parent] of pairs) {
    const shown = [...parent.childNodes].filter((node) => node.nodeValue !== '\n')
    if (shown.length !== children.length) return false
    for (const [at, child] of children.entries()) {
      const node = shown[at] as Node
      if (!isAlike(child, node)) return false
      if (child.type === 'element' && (child.children.length > 0 || node.hasChildNodes()))
        pairs.push([child, node as Element])
      if (++count % elementsInStep === 0) yield
    }
  }
  return true
}

/** Apart from their children. HTML's parser writes the attributes that it does not know in lower case. */
function isAlike(own: SvgNode, node: Node): boolean {
  if (own.type === 'text') return own.value === node.nodeValue
  if (!(node instanceof Element) || node.localName.toLowerCase() !== own.name.toLowerCase()) return false
  const attributes = Object.entries(own.attributes)
  return (
    attributes.length === node.getAttributeNames().length &&
    attributes.every(([name, value]) => value === (node.getAttribute(name) ?? node.getAttribute(name.toLowerCase())))
  )
}
