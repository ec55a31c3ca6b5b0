// The titles of Pandoc's blocks, and what becomes of those that are no kind of ours.
import type { Heading, Root, RootContent } from 'mdast'
import type { Attributes } from '../attributes.ts'
import { type Block, bodyOf, labelNode, labelOf } from '../nodes.ts'
import { readHeadingAttributes } from '../passes/anchors.ts'
import { sourceOf } from '../places.ts'
import { addWarning, type Reporter } from '../reporter.ts'
import { respellEnds } from '../respellings.ts'
import { layoutName } from './block-names.ts'
import { anchorNode, htmlNode, openingTag } from './tags.ts'

/** In Quarto, a heading that opens a callout or a theorem is its title. */
export function takeHeadingAsTitle(block: Block, reporter: Reporter): void {
  const [heading] = block.children
  if (heading?.type !== 'heading' || !canBeTitle(heading)) return
  const [marks = '', text = ''] = /^(#+\s+)(.*?)(?:\s#+)?$/.exec(sourceOf(reporter, heading).trimEnd())?.slice(1) ?? []
  const from = (heading.position?.start.offset ?? 0) + marks.length
  block.titleSpan = { from, to: readHeadingAttributes(heading, reporter.source)?.from ?? from + text.length }
  const anchors = heading.data?.anchor ? [anchorNode(heading.data.anchor, heading.position)] : []
  block.children.splice(0, 1, labelNode(heading.children, heading.position), ...anchors)
}

/** An underlined heading takes two lines, and a title has one. */
function canBeTitle({ children, position }: Heading): boolean {
  return children.length > 0 && position?.start.line === position?.end.line
}

/** The content of a block, in a `<div>` if it has an id, a style or a class of the author's own. */
export function unwrap(block: Block, names: string[], tree: Root, reporter: Reporter): RootContent[] {
  const { position } = block
  const { id = '', style = '', lang = '', dir = '' } = block.attributes as Attributes
  const own = names.filter((name) => !layoutName.test(name)).join(' ')
  // Quarto numbers these kinds too.
  const unknown = own ? `.${own}` : /^(?:cnj|alg|lst)-/.test(id) && `#${id}`
  if (unknown) {
    const remedy = `Name a kind of block, as in \`:::note\`. To style it with your own CSS, write \`<div class="…">\` and \`</div>\`.`
    addWarning(
      reporter,
      'foreign',
      block,
      `\`${unknown}\` is not a kind of block, so this is shown as plain content.`,
      remedy,
    )
  }
  respellEnds(tree, reporter.source, block, '')

  const label = labelOf(block)
  const title: RootContent[] = label ? [{ type: 'paragraph', children: [{ type: 'strong', children: label }] }] : []
  const body = bodyOf(block)
  const isTabs = names.some((name) => name.endsWith('tabset'))
  const content = [
    ...title,
    ...(isTabs ? tabsOf(body, reporter) : names.includes('code-group') ? body.flatMap(withName) : body),
  ]
  const tag = openingTag('div', { id, class: own, style, lang, dir })
  if (tag === '<div>') return content
  const [start, end] = [position?.start, position?.end].map((point) => point && { start: point, end: point })
  return [htmlNode(tag, start), ...content, htmlNode('</div>', end)]
}

/** A tab may hold an answer, so each is a fold, and only the first is open. */
function tabsOf(body: RootContent[], reporter: Reporter): RootContent[] {
  const depth = body.find((node) => node.type === 'heading')?.depth
  const content: RootContent[] = []
  let tab: Block | undefined
  for (const node of body) {
    if (node.type === 'heading' && node.depth === depth) {
      const position = node.position && { ...node.position }
      tab = { type: 'containerDirective', name: 'details', attributes: {}, children: [node], position, open: !tab }
      takeHeadingAsTitle(tab, reporter)
      content.push(tab)
    } else {
      const siblings = tab?.children ?? content
      siblings.push(node)
      if (tab?.position && node.position) tab.position.end = node.position.end
    }
  }
  return content
}

/** VitePress names each fence of a group in brackets. */
function withName(node: RootContent): RootContent[] {
  const value = node.type === 'code' || node.type === 'cell' ? /\[(.+)\]/.exec(node.meta ?? '')?.[1] : undefined
  return value
    ? [{ type: 'paragraph', children: [{ type: 'strong', children: [{ type: 'text', value }] }] }, node]
    : [node]
}
