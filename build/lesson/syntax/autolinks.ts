import type { Nodes } from 'mdast'
import { gfmAutolinkLiteralFromMarkdown } from 'mdast-util-gfm-autolink-literal'
import { gfmAutolinkLiteral } from 'micromark-extension-gfm-autolink-literal'
import type { Syntax } from './syntax.ts'

const { transforms, ...handlers } = gfmAutolinkLiteralFromMarkdown()

/** GitHub's bare addresses. The library's search for those that it missed is slow, and seldom has anything to find. */
export const autolinkSyntax: Syntax = [
  gfmAutolinkLiteral(),
  { ...handlers, transforms: transforms?.map((transform) => (tree) => (hasAddress(tree) ? transform(tree) : tree)) },
]

function hasAddress(node: Nodes): boolean {
  if (node.type === 'text') return /www\.|:\/\/|@/i.test(node.value)
  return node.type !== 'link' && 'children' in node && node.children.some(hasAddress)
}
