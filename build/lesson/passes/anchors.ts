import Slugger from 'github-slugger'
import type { Heading, Html, Link, Root } from 'mdast'
import { blocksOf, nodesOf } from '../nodes.ts'

/** Reads Pandoc's `## Heading {#id}`. Plugins look for an id in `hProperties`. */
export function readAnchors(tree: Root): void {
  for (const node of blocksOf(tree, 'heading')) {
    const [first] = node.children
    const last = (first?.type === 'version' ? first : node).children.at(-1)
    const match = last?.type === 'text' && /\{#([^\s{}]+)\}$/.exec(last.value)
    if (!match) continue
    last.value = last.value.slice(0, match.index).trimEnd()
    node.data = { ...node.data, anchor: match[1], hProperties: { ...node.data?.hProperties, id: match[1] } }
  }
}

/**
 * A plugin links to a heading by GitHub's slug of its id, or of all its text. The page's id may differ, as it keeps
 * an author's capitals and leaves translations out, so each such link is tied to the heading itself.
 */
export function linkHeadings(tree: Root): void {
  const slugger = new Slugger()
  const headings = new Map<string, Heading>()
  const links: Link[] = []
  for (const node of nodesOf(tree)) {
    if (node.type === 'link' && !node.position) links.push(node)
    if (node.type !== 'heading') continue
    const texts = nodesOf(node).map((each) => ('value' in each && each.type !== 'html' ? each.value : ''))
    headings.set(`#${slugger.slug(String(node.data?.hProperties?.id ?? texts.join('')))}`, node)
  }
  for (const link of links) if (headings.has(link.url)) link.data = { ...link.data, heading: headings.get(link.url) }
}

/** `<a name="x"/>` often marks a link's target. HTML ignores the slash, and would leave the element open. */
export function closeAnchorTag(node: Html): void {
  node.value = node.value.replace(/^(<a (?:name|id)=(?:"[^"]*"|'[^']*')) ?\/>$/i, '$1></a>')
}
