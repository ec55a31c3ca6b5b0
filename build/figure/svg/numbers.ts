// A drawing is the same in every language, so the texts that are numbers are listed beside it.
import { guardedName } from './guard.ts'
import type { SvgNode } from './tree.ts'

/** On a `<text>` whose digits are a number's. The guard drops it. */
export const numberAttribute = 'data-number'

/** The positions of those among the `<text>` elements that `serialise` writes. */
export function numberTexts(tree: SvgNode): number[] {
  const positions: number[] = []
  let count = 0
  function visit(node: SvgNode): void {
    if (node.type === 'text') return
    const name = guardedName(node.name)
    if (!name || name === 'title' || name === 'desc') return
    if (name === 'text' && numberAttribute in node.attributes) positions.push(count)
    if (name === 'text') count++
    node.children.forEach(visit)
  }
  visit(tree)
  return positions
}
