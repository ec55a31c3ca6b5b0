// The directives of remark-directive, for plugins to claim. Lines of colons are ours.
import { directiveFromMarkdown } from 'mdast-util-directive'
import { directive } from 'micromark-extension-directive'
import { blocksOf } from '../nodes.ts'
import type { Syntax } from './syntax.ts'

export const directiveSyntax: Syntax = [
  directive(),
  {
    ...directiveFromMarkdown(),
    transforms: [
      (root) => {
        for (const fence of blocksOf(root, 'blockFence')) fence.claimable = /^\p{L}/u.test(fence.name)
      },
    ],
  },
]
