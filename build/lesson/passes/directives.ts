// What becomes of the directives that are neither Showwork's nor claimed by a plugin.
import type { Parent, RootContent } from 'mdast'
import type { LeafDirective, TextDirective } from 'mdast-util-directive'
import { nearMiss } from '../../shared/nearest.ts'
import { hiddenByTag } from '../lint/hiding.ts'
import { type Block, blockNames, isClaimed } from '../nodes.ts'
import { addError, listed, type Reading } from '../reading.ts'

/** The remedy for a block that was meant to keep its content off the page. */
export function hidingRemedy(name: string): string | undefined {
  const hides = name === 'comment' || hiddenByTag(name.replace(/^content-/, ''))
  return hides ? 'To keep it off the page, put it between `<!--` and `-->`.' : undefined
}

export function checkDirective(node: Block, reading: Reading): void {
  if (isClaimed(node)) return
  if (!blockNames.includes(node.name)) {
    const meant = nearMiss(node.name.toLowerCase(), blockNames)
    const remedy =
      node.name === 'figure'
        ? 'A figure is placed with two colons: `::figure[name]`.'
        : (hidingRemedy(node.name) ?? `The blocks are ${listed(blockNames)}.`)
    addError(
      reading,
      'block',
      node,
      `\`:::${node.name}\` is not a kind of block.`,
      meant ? `Did you mean \`:::${meant}\`?` : remedy,
    )
  } else if (Object.keys(node.attributes ?? {}).length > 0) {
    const remedy = 'Remove the braces. Only a block that a plugin claims, by setting `data.hName`, takes attributes.'
    addError(reading, 'block', node, `\`:::${node.name}\` takes no attributes.`, remedy)
  }
}

export function refuseLeaf(node: Pick<LeafDirective, 'name' | 'position'>, reading: Reading): void {
  const remedy = nearMiss(node.name, ['figure'])
    ? 'Did you mean `::figure`?'
    : `Only \`::figure[name]\` has two colons, unless a plugin claims the name. A block has three: \`:::${node.name}\`.`
  addError(reading, 'block', node, `\`::${node.name}\` is not known.`, remedy)
}

/** remark-directive reads `10:30` and `::before` as directives. Those that no plugin has claimed are prose again. */
export function releaseDirectives(parent: Parent, reading: Reading): void {
  const children: RootContent[] = []
  for (const child of parent.children) {
    if ('children' in child) releaseDirectives(child, reading)
    for (const node of released(child, reading)) {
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

function released(node: RootContent, reading: Reading): RootContent[] {
  if ((node.type !== 'leafDirective' && node.type !== 'textDirective') || isClaimed(node)) return [node]
  if (node.type === 'textDirective') return asTyped(node, reading)
  if (node.children.length > 0) refuseLeaf(node, reading)
  return [{ type: 'paragraph', children: asTyped(node, reading), position: node.position }]
}

function asTyped(
  { name, children, position }: LeafDirective | TextDirective,
  { source }: Reading,
): TextDirective['children'] {
  // A copy that a plugin has made, as for a table of contents, has no position.
  if (!position) return [{ type: 'text', value: `:${name}` }, ...children]
  const between = (start = position.start, end = position.end): TextDirective['children'][number] => ({
    type: 'text',
    value: source.slice(start.offset, end.offset),
    position: { start, end },
  })
  const [from, to] = [children[0]?.position?.start, children.at(-1)?.position?.end]
  return from && to ? [between(position.start, from), ...children, between(to)] : [between()]
}
