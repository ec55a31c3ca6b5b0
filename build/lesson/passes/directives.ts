import type { Parent, PhrasingContent, RootContent, Text } from 'mdast'
import type { LeafDirective, TextDirective } from 'mdast-util-directive'
import { refuseLeaf } from '../lint/blocks.ts'
import { isClaimed } from '../nodes.ts'
import type { Reporter } from '../reporter.ts'
import { inputPlaceOf, isInputLine } from './input-place.ts'

/** remark-directive reads `10:30` and `::before` as directives. Those that no plugin has claimed are prose again. */
export function directivesToText(parent: Parent, reporter: Reporter): void {
  const children: RootContent[] = []
  for (const child of parent.children) {
    if ('children' in child) directivesToText(child, reporter)
    for (const node of unlessClaimed(child, reporter)) {
      const last = children.at(-1)
      if (last?.type !== 'text' || node.type !== 'text' || last.data || node.data) children.push(node)
      else {
        last.value += node.value
        last.position &&= { start: last.position.start, end: (node.position ?? last.position).end }
      }
    }
  }
  parent.children = children
}

function unlessClaimed(node: RootContent, reporter: Reporter): RootContent[] {
  if ((node.type !== 'leafDirective' && node.type !== 'textDirective') || isClaimed(node)) return [node]
  if (node.type === 'textDirective') return asTyped(node, reporter)
  if (isInputLine(node)) return inputPlaceOf(node, reporter)
  if (node.children.length > 0) refuseLeaf(node, reporter)
  return [{ type: 'paragraph', children: asTyped(node, reporter), position: node.position }]
}

function asTyped({ name, children, position }: LeafDirective | TextDirective, { source }: Reporter): PhrasingContent[] {
  // A copy that a plugin has made, as for a table of contents, has no position.
  if (!position) return [{ type: 'text', value: `:${name}` }, ...children]
  const between = (start = position.start, end = position.end): Text => ({
    type: 'text',
    value: source.slice(start.offset, end.offset),
    position: { start, end },
  })
  const [from, to] = [children[0]?.position?.start, children.at(-1)?.position?.end]
  return from && to ? [between(position.start, from), ...children, between(to)] : [between()]
}
