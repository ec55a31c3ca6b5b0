// Pandoc's and Quarto's `::: {.name}`, MyST's `:::{name}` and other tools' names for blocks, as blocks of ours.
import type { Root, RootContent } from 'mdast'
import { nearMiss } from '../../shared/nearest.ts'
import { type Attributes, classesOf } from '../attributes.ts'
import { blockNames, calloutNames, practiceNames } from '../blocks.ts'
import { hidingAttribute, notHidden } from '../hiding/attributes.ts'
import { saysNo } from '../hiding/words.ts'
import { type Block, bodyOf, isClaimed, isContainer, labelOf } from '../nodes.ts'
import { addError, type Reporter } from '../reporter.ts'
import { blockForId, blockForName, layoutName } from './block-names.ts'
import { takeOptions } from './myst-options.ts'
import { takeHeadingAsTitle, unwrap } from './plain-blocks.ts'
import { directiveRemedy } from './remedies.ts'
import { anchorNode } from './tags.ts'

/** Any of these classes would be published under a slightly wrong name. */
const risky = ['solution', 'hidden', 'content-hidden']

/** Reads the blocks that no plugin could claim. */
export function readOtherBlocks(tree: Root, reporter: Reporter): void {
  replaceBlocks(tree, (block) => (waitsForPlugins(block) ? [block] : read(block, tree, reporter)))
}

/** Reads the rest, once plugins have run. */
export function readUnclaimedBlocks(tree: Root, reporter: Reporter): void {
  replaceBlocks(tree, (block) => (waitsForPlugins(block) && !isClaimed(block) ? read(block, tree, reporter) : [block]))
}

/** An exercise or a solution must be known as one before cells are extracted and solutions withheld. */
function waitsForPlugins({ claimable, name }: Block): boolean {
  return Boolean(claimable) && !practiceNames.includes(blockForName(name) ?? '')
}

function replaceBlocks(parent: { children: RootContent[] }, replace: (block: Block) => RootContent[]): void {
  parent.children = parent.children.flatMap((node) => {
    if (isContainer(node)) replaceBlocks(node, replace)
    return node.type === 'containerDirective' && !node.alert ? replace(node as Block) : node
  })
}

function read(block: Block, tree: Root, reporter: Reporter): RootContent[] {
  const isMyst = block.name.startsWith('{')
  if (isMyst) block.attributes = { ...block.attributes, ...takeOptions(block, tree, reporter) }
  const given = (block.attributes ?? {}) as Attributes
  const typed = block.name.replace(/[{}]/g, '')
  const names = [typed, ...classesOf(given)].filter(Boolean)
  const kind = kindOf(typed, given)

  const others = names.filter((name) => blockForName(name) !== kind || !kind)
  const meant = others.map((name) => (name === typed || layoutName.test(name) ? name : (nearMiss(name, risky) ?? name)))
  const hiding = hidingAttribute({ ...given, class: meant.join(' ') })
  if (hiding) {
    const name = others[meant.indexOf(hiding.slice(1))]
    const [message, remedy] = notHidden(name ? (name === typed ? `:::${block.name}` : `.${name}`) : hiding, hiding)
    addError(reporter, 'not-hidden', block, message, definesMacros(block) ? macrosRemedy : remedy)
  } else if (kind) return asOurs(block, kind, typed, reporter)
  else if (!typed || layoutName.test(typed)) return unwrap(block, names, tree, reporter)
  else if (!isMyst) return [block]
  else addError(reporter, 'block', block, `MyST's \`${block.name}\` is not offered here.`, directiveRemedy(typed))
  return bodyOf(block)
}

function kindOf(typed: string, given: Attributes): string | undefined {
  const kinds = classesOf(given).flatMap((name) => (name === 'callout' ? [] : (blockForName(name) ?? [])))
  // MyST's admonition takes its colour from a class.
  if (typed === 'admonition') return kinds.find((kind) => kind !== 'details' && calloutNames.includes(kind)) ?? 'note'
  if (typed) return blockForName(typed)
  // Whatever else a solution is, it must be withheld as one.
  if (kinds.includes('solution')) return 'solution'
  return blockForId(given.id) ?? kinds[0] ?? (classesOf(given).includes('callout') ? 'note' : undefined)
}

function asOurs(block: Block, kind: string, typed: string, reporter: Reporter): RootContent[] {
  const given = (block.attributes ?? {}) as Attributes
  const { id, collapse, open, ...unknown } = given
  const isPandocs = !typed || typed.startsWith('callout')
  if (isPandocs && blockNames.includes(kind)) takeHeadingAsTitle(block, reporter)
  // What follows MyST's `{solution}` is the label of its exercise.
  if (block.name === '{solution}' && labelOf(block))
    Object.assign(block, { children: bodyOf(block), titleSpan: undefined })
  // Other tools' classes are for styles that we lack. After a name of ours, what is not understood is a mistake.
  block.attributes = blockNames.includes(block.name) ? unknown : {}
  Object.assign(block, { name: kind, claimable: false })
  if (!calloutNames.includes(kind)) {
    if (id && kind !== 'references') block.attributes.id = id
    return [block]
  }
  const folds = collapse !== undefined || classesOf(given).some((name) => blockForName(name) === 'details')
  if (folds && kind !== 'details') Object.assign(block, { name: 'details', tone: kind })
  if (open !== undefined || saysNo(collapse)) block.open = true
  return id ? [anchorNode(id, block.position), block] : [block]
}

const macrosRemedy = 'A formula that only defines macros shows nothing here, so remove the lines of colons around it.'

/** Quarto's manual has authors put their macros in a hidden block. */
function definesMacros(block: Block): boolean {
  const parts = bodyOf(block).flatMap((node) => (node.type === 'paragraph' ? node.children : node))
  const texts = parts.map((node) => ('value' in node ? node.value.trim() : '?')).filter(Boolean)
  return texts.length > 0 && texts.every((text) => /^\\(?:g?def|(?:re)?newcommand|DeclareMathOperator)\b/.test(text))
}
