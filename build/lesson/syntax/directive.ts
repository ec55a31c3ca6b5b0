// The directives of remark-directive, for plugins to claim. Lines of colons are ours; the library reads their attributes.
import { directiveFromMarkdown } from 'mdast-util-directive'
import { fromMarkdown } from 'mdast-util-from-markdown'
import { directive } from 'micromark-extension-directive'
import { type BlockFence, walk } from '../nodes.ts'
import type { Syntax } from './syntax.ts'

const tokens = directive()
const tree = directiveFromMarkdown()

function readAttributes(fence: BlockFence): void {
  const rest = fence.rest.trim()
  if (rest && !rest.startsWith('{')) return
  const [leaf] = fromMarkdown(`::name${rest}`, { extensions: [tokens], mdastExtensions: [tree] }).children
  if (leaf?.type === 'leafDirective') fence.attributes = leaf.attributes ?? {}
}

export const directiveSyntax: Syntax = [
  tokens,
  { ...tree, transforms: [(root) => walk(root, (node) => node.type !== 'blockFence' || readAttributes(node))] },
]
