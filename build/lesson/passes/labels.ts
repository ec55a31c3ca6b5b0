// Reads the `{#label}` after a formula, an image or a table's caption, and on a block.
import type { Image, ImageReference, Paragraph, Parent, PhrasingContent, Root, RootContent } from 'mdast'
import { type Attributes, leadingAttributes, trailingAttributes } from '../attributes.ts'
import { isStatement } from '../labels.ts'
import { type Block, type Captioned, type Formula, isClaimed, labelNode, walk, walkContainers } from '../nodes.ts'
import { addError, type Reporter } from '../reporter.ts'

type Picture = Image | ImageReference

const isPicture = (node: RootContent): node is Picture => node.type === 'image' || node.type === 'imageReference'
const isDisplayed = (node: RootContent): node is Formula =>
  node.type === 'math' || (node.type === 'inlineMath' && node.display === true)

/** Before definition lists are gathered, since a table's caption looks like a meaning. */
export function readLabels(tree: Root): void {
  walk(tree, (node) => {
    if ('children' in node) node.children = withAttributes(node.children) as never
  })
  walkContainers(tree, (parent) => {
    if (parent.type !== 'captioned') parent.children = withCaptions(parent.children)
  })
}

/** Gives each picture and displayed formula the braces that follow it. */
function withAttributes(siblings: RootContent[]): RootContent[] {
  return siblings.filter((node, index) => {
    const before = siblings[index - 1]
    if (!before || !(isDisplayed(before) || isPicture(before))) return true
    const text = node.type === 'paragraph' ? node.children[0] : node
    if (text?.type !== 'text') return true
    // After a picture and a space, only a figure's label is not prose.
    const rest = isPicture(before) ? text.value.replace(/^[ \t]+(?=\{ *#fig-)/, '') : text.value.trimStart()
    const { attributes = {}, length = 0 } = leadingAttributes(rest) ?? {}
    const isMeant = isPicture(before) ? Object.values(attributes).some(Boolean) : attributes.id
    if (!isMeant) return true
    before.data = { ...before.data, attributes, typedAttributes: rest.slice(0, length) }
    text.value = rest.slice(length)
    if (!text.value && node.type === 'paragraph') node.children.shift()
    return node.type === 'paragraph' ? node.children.length > 0 : text.value !== ''
  })
}

function withCaptions(siblings: RootContent[]): RootContent[] {
  const result: RootContent[] = []
  for (let index = 0; index < siblings.length; index++) {
    const [node, next] = siblings.slice(index, index + 2) as [RootContent, RootContent?]
    const table = next && (captionedTable(node, next, false) ?? captionedTable(next, node, true))
    if (table) index++
    result.push(table ?? captionedPicture(node) ?? node)
  }
  return result
}

/** Above a table, a line with a colon may be a meaning, so it is a caption only if it has a label. */
function captionedTable(table: RootContent, line: RootContent, needsLabel: boolean): Captioned | undefined {
  const caption = table.type === 'table' && captionIn(line)
  if (!caption) return undefined
  const last = caption.children.findLast((child) => child.type === 'text' && child.value.includes('{'))
  const labelled = last?.type === 'text' ? takeAttributes(last) : undefined
  if (needsLabel && !labelled) return undefined
  const [first] = caption.children
  if (first?.type === 'text' && line === caption) first.value = first.value.replace(/^Table:\s*/, '')
  const [start, end] = needsLabel ? [line, table] : [table, line]
  return {
    type: 'captioned',
    kind: 'table',
    data: labelled,
    children: [labelNode(caption.children, line.position), table],
    position: start.position && end.position && { start: start.position.start, end: end.position.end },
  }
}

/** `: Caption` or `Table: Caption` */
function captionIn(node: RootContent): Paragraph | undefined {
  if (node.type === 'defListDescription')
    return node.children.length === 1 && node.children[0]?.type === 'paragraph' ? node.children[0] : undefined
  const first = node.type === 'paragraph' ? node.children[0] : undefined
  return first?.type === 'text' && /^Table:\s/.test(first.value) ? (node as Paragraph) : undefined
}

/** The braces end a line, which translations may follow. */
function takeAttributes(text: { value: string }): { attributes: Attributes; typedAttributes: string } | undefined {
  const end = text.value.lastIndexOf('}') + 1
  const found = /^[ \t]*(?:\n|$)/.test(text.value.slice(end)) && trailingAttributes(text.value.slice(0, end))
  if (!found || !Object.values(found.attributes).some(Boolean)) return undefined
  const typedAttributes = text.value.slice(found.index, end)
  text.value = text.value.slice(0, found.index).trimEnd() + text.value.slice(end)
  return { attributes: found.attributes, typedAttributes }
}

/** The lines below the picture may translate its caption. */
function captionedPicture(node: RootContent): Captioned | undefined {
  const [picture, ...rest] = node.type === 'paragraph' ? node.children : []
  if (!picture || !isPicture(picture) || !picture.data?.attributes?.id?.startsWith('fig-')) return undefined
  const below = rest.find((child) => child.type !== 'break' && !(child.type === 'text' && !child.value.trim()))
  if (below && below.type !== 'languageMark') return undefined
  const { alt = [], attributes, typedAttributes } = picture.data
  const { id: _, ...others } = attributes as Attributes
  Object.assign(picture, { alt: '', data: { attributes: others } })
  const caption: PhrasingContent[] = [...alt, ...rest]
  const children = [labelNode(caption, node.position), picture]
  const data = { attributes, typedAttributes }
  return { type: 'captioned', kind: 'figure', data, children, position: node.position }
}

/** After plugins, since one that claims a block wants its attributes. */
export function labelBlocks(tree: Root, reporter: Reporter): void {
  walkContainers(tree, (parent: Parent) => {
    parent.children = parent.children.map((node) => {
      if (node.type !== 'containerDirective' || isClaimed(node)) return node
      const { id, ...others } = node.attributes ?? {}
      const isCaptioned = node.name === 'figure' || node.name === 'table'
      if (!id || !(isCaptioned || isStatement(node.name) || ['exercise', 'solution'].includes(node.name))) return node
      const labelled = { ...node, attributes: others, data: { ...node.data, attributes: { id } } }
      return isCaptioned ? captionedBlock(labelled, reporter) : labelled
    })
  })
}

/** Quarto's `::: {#fig-x}`, whose last paragraph is the caption of all above it. */
function captionedBlock({ name, children, data, position }: Block, reporter: Reporter): Captioned {
  const start = children.findLastIndex((child) => !child.data?.translation)
  const caption = children.slice(start)
  if (start < 1 || caption.some(({ type }) => type !== 'paragraph')) {
    const remedy = 'Put the caption last, in a paragraph of its own.'
    addError(reporter, 'label', { position }, `This ${name} needs some content, and then a caption.`, remedy)
  }
  const versions = caption.map((each) => ({ ...each, type: 'version' }) as PhrasingContent)
  const kind = name as Captioned['kind']
  return { type: 'captioned', kind, data, children: [labelNode(versions), ...children.slice(0, start)], position }
}
