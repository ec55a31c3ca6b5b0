// Pandoc's and Quarto's `::: {.name}`, MyST's `:::{name}` and other tools' names for blocks, as blocks of ours.
import type { Root, RootContent } from 'mdast'
import type { Attributes } from '../attributes.ts'
import { blockNames } from '../blocks.ts'
import { blockForId, blockForName, calloutNames, layoutName } from '../foreign/block-names.ts'
import { directiveRemedy } from '../foreign/directives.ts'
import { htmlNode, openingTag } from '../foreign/tags.ts'
import { classesOf, hidingAttribute, notHidden } from '../hiding/attributes.ts'
import { saysNo } from '../hiding/words.ts'
import { type Block, bodyOf, isClaimed, isContainer, labelOf } from '../nodes.ts'
import { addError, type Reporter } from '../reporter.ts'
import { takeHeadingAsTitle, unwrap } from './plain-blocks.ts'

declare module '../nodes.ts' {
  interface Block {
    /** On `details`: the callout whose name and colour it has. */
    tone?: string
    /** On `details`: whether it starts open. */
    open?: boolean
  }
}

/** Reads the blocks that no plugin could claim. */
export function readOtherBlocks(tree: Root, reporter: Reporter): void {
  replaceBlocks(tree, (block) => (block.claimable ? [block] : read(block, tree, reporter)))
}

/** Reads the rest, once plugins have run. */
export function readUnclaimedBlocks(tree: Root, reporter: Reporter): void {
  replaceBlocks(tree, (block) => (block.claimable && !isClaimed(block) ? read(block, tree, reporter) : [block]))
}

function replaceBlocks(parent: { children: RootContent[] }, replace: (block: Block) => RootContent[]): void {
  parent.children = parent.children.flatMap((node) => {
    if (isContainer(node)) replaceBlocks(node, replace)
    return node.type === 'containerDirective' && !node.alert ? replace(node as Block) : node
  })
}

function read(block: Block, tree: Root, reporter: Reporter): RootContent[] {
  const given = (block.attributes ?? {}) as Attributes
  const isMyst = block.name.startsWith('{')
  const typed = block.name.replace(/[{}]/g, '')
  const names = [typed, ...classesOf(given)].filter(Boolean)
  const kinds = names.flatMap((name) => blockForName(name) ?? [])
  // Whatever else a solution is, it must be withheld as one.
  const claims = [typed ? undefined : blockForId(given.id), ...kinds]
  const kind = claims.includes('solution') ? 'solution' : claims.find(Boolean)

  const hiding = hidingAttribute({ ...given, class: names.filter((name) => !blockForName(name)).join(' ') })
  if (hiding) {
    addError(reporter, 'not-hidden', block, ...notHidden(hiding === `.${typed}` ? `:::${block.name}` : hiding))
    return bodyOf(block)
  }
  if (!typed ? !kind : layoutName.test(typed)) return unwrap(block, names, tree, reporter)
  if (!kind) {
    if (!isMyst) return [block]
    addError(reporter, 'block', block, `MyST's \`${block.name}\` is not offered here.`, directiveRemedy(typed))
    return bodyOf(block)
  }
  if (typed && !kinds.includes(blockForName(typed) ?? '')) return [block]

  // Pandoc's classes are for styles that we lack. After a name of ours, what is not understood is a mistake.
  const isOurs = blockNames.includes(block.name)
  const { id, collapse, open, ...unknown } = given
  if ((!typed || /^callout/.test(typed)) && kind !== 'figure' && kind !== 'table') takeHeadingAsTitle(block, reporter)
  // What follows MyST's `{solution}` is the label of its exercise.
  if (isMyst && kind === 'solution' && labelOf(block)) block.children.shift()
  block.name = kind
  block.attributes = isOurs ? unknown : {}
  if (!calloutNames.includes(kind)) {
    if (id && kind !== 'references') block.attributes.id = id
    return [block]
  }
  if (collapse !== undefined && kind !== 'details') Object.assign(block, { name: 'details', tone: kind })
  if (open !== undefined || saysNo(collapse)) block.open = true
  return id ? [htmlNode(`${openingTag('span', { id })}</span>`, block.position), block] : [block]
}
