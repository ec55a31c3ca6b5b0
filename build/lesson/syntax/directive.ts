// The directives of remark-directive, for plugins to claim. Lines of colons are ours.
import { directiveFromMarkdown } from 'mdast-util-directive'
import { fromMarkdown } from 'mdast-util-from-markdown'
import { directive } from 'micromark-extension-directive'
import { blockNames } from '../blocks.ts'
import { type BlockFence, blocksOf } from '../nodes.ts'
import type { Syntax } from './syntax.ts'

const tokens = directive()
const tree = directiveFromMarkdown()

/** A plugin expects attributes as the library reads them. Pandoc's rules differ: its `#a.b` is all one id. */
function offerToPlugins(fence: BlockFence): void {
  fence.claimable = /^\p{L}/u.test(fence.name)
  if (!fence.claimable || !fence.rest.startsWith('{') || (fence.attributes && blockNames.includes(fence.name))) return
  const [leaf] = fromMarkdown(`::name${fence.rest}`, { extensions: [tokens], mdastExtensions: [tree] }).children
  if (leaf?.type === 'leafDirective') fence.attributes = leaf.attributes ?? {}
}

export const directiveSyntax: Syntax = [
  tokens,
  { ...tree, transforms: [(root) => blocksOf(root, 'blockFence').forEach(offerToPlugins)] },
]
