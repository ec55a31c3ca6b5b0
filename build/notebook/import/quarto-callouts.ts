import type { Root, RootContent } from 'mdast'
import type { BlockFence } from '../../lesson/nodes.ts'

const callout = /^callout-(?:note|tip|important|warning|caution)$/
const options = ['class', 'title', 'collapse', 'icon', 'appearance']

function opensCallout({ colons, name, attributes }: BlockFence): boolean {
  const keys = Object.keys(attributes ?? {})
  return colons > 2 && !name && callout.test(attributes?.class ?? '') && keys.every((key) => options.includes(key))
}

const closes = ({ colons, name, label, rest }: BlockFence): boolean => colons > 2 && !name && !label && !rest.trim()

/** The fences of Quarto's callouts that end in their own cell and hold no block. A lesson reads them as Quarto does. */
export function quartoCallouts(tree: Root): Set<RootContent> {
  const fences = tree.children.filter((node) => node.type === 'blockFence')
  return new Set(
    fences.flatMap((fence, at) => {
      const next = fences[at + 1]
      return next && opensCallout(fence) && closes(next) ? [fence, next] : []
    }),
  )
}
