// GitHub's `> [!NOTE]`.
import type { Blockquote, Parent, RootContent } from 'mdast'
import { type Block, mayHoldBlocks, walk } from '../nodes.ts'

export const alertMarker = /^\[!(note|tip|important|warning|caution)\]\s*/i

/** Turns quotes that start with an alert's marker into callouts, unless a plugin has claimed them. */
export function quotesToAlerts(tree: Parent): void {
  replaceAll(tree, (node) => (node.type === 'blockquote' && !node.data?.hName ? alertOf(node) : undefined))
}

function alertOf(quote: Blockquote): Block | undefined {
  const [paragraph] = quote.children
  if (paragraph?.type !== 'paragraph' || paragraph.children[0]?.type !== 'text') return undefined
  const text = paragraph.children[0]
  const [marker, name] = alertMarker.exec(text.value) ?? []
  if (!marker || !name) return undefined
  text.value = text.value.slice(marker.length)
  if (!text.value) paragraph.children.splice(0, paragraph.children[1]?.type === 'break' ? 2 : 1)
  const ownParagraph = paragraph.children.length === 0
  return {
    type: 'containerDirective',
    name: name.toLowerCase(),
    attributes: {},
    children: quote.children.slice(ownParagraph ? 1 : 0),
    alert: { marker: ownParagraph || /\s$/.test(marker) ? marker : `${marker}\n`, ownParagraph },
    position: quote.position,
  }
}

/** The reverse, since plugins for alerts look for the quotes that were typed. */
export function alertsToQuotes(tree: Parent): void {
  replaceAll(tree, (node) => {
    if (node.type !== 'containerDirective' || !node.alert) return undefined
    const { marker, ownParagraph } = node.alert
    const children = node.children as Blockquote['children']
    const [first] = children
    if (ownParagraph || first?.type !== 'paragraph')
      children.unshift({ type: 'paragraph', children: [{ type: 'text', value: marker.trim() }] })
    else if (first.children[0]?.type === 'text') first.children[0].value = marker + first.children[0].value
    else first.children.unshift({ type: 'text', value: marker })
    return { type: 'blockquote', children, position: node.position }
  })
}

function replaceAll(tree: Parent, replace: (node: RootContent) => RootContent | undefined): void {
  walk(tree, (node) => {
    if (!mayHoldBlocks(node)) return false
    ;(node as Parent).children = node.children.map((child) => replace(child) ?? child)
    return true
  })
}
