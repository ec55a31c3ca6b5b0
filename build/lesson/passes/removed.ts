import type { Root, RootContent } from 'mdast'
import { type Position, walk } from '../nodes.ts'

const phrases = new Set(['paragraph', 'heading', 'table', 'defListTerm', 'leafDirective'])

/** Lists a tree's block-level nodes before plugins run. The returned function finds those that they removed whole. */
export function trackRemovals(before: Root, source: string): (after: Root) => Position[] {
  const blocks: RootContent[] = []
  walk(
    before,
    (node) =>
      blocks.push(node) && !phrases.has(node.type) && (node.type !== 'footnoteDefinition' || Boolean(node.position)),
  )
  return (after) => {
    const kept = new Set<RootContent>()
    const leafStarts = new Uint8Array(source.length)
    walk(after, (node) => {
      // The text of a `^[note]` stands at the end of the tree, whether or not its paragraph is kept.
      if (node.type === 'footnoteDefinition' && !node.position) return false
      kept.add(node)
      const isLeaf = !('children' in node) || node.children.length === 0
      if (isLeaf) leafStarts[node.position?.start.offset ?? -1] = 1
      return true
    })
    return blocks.flatMap((block) => {
      const { position } = block
      if (!position || kept.has(block)) return []
      return leafStarts.subarray(position.start.offset, position.end.offset).includes(1) ? [] : position
    })
  }
}
