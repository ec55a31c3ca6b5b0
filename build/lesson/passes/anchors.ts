import Slugger from 'github-slugger'
import type { Heading, Html, Link, Root } from 'mdast'
import { escapeHtml } from '../../shared/escape.ts'
import { classesOf, trailingAttributes } from '../attributes.ts'
import { hidingAttribute } from '../hiding/attributes.ts'
import { blocksOf, nodesOf } from '../nodes.ts'
import type { Source } from '../places.ts'
import { respell } from '../respellings.ts'

/** Reads Pandoc's `## Heading {#id .class}`. */
export function readAnchors(tree: Root, { source }: Source): void {
  for (const node of blocksOf(tree, 'heading')) {
    const braces = readHeadingAttributes(node, source)
    const id = node.data?.anchor
    if (braces) respell(tree, [braces.from, braces.to, id ? `<a id="${escapeHtml(id)}"></a>` : ''])
  }
}

/**
 * Takes the attributes off a heading's text, and returns where they stood. Plugins look for an id in `hProperties`.
 * Braces that ask to hide the heading stay in its text, where they are refused.
 */
export function readHeadingAttributes(node: Heading, source: string): { from: number; to: number } | undefined {
  const [first] = node.children
  const last = (first?.type === 'version' ? first : node).children.at(-1)
  if (last?.type !== 'text') return undefined
  const { attributes, index = 0 } = trailingAttributes(last.value) ?? {}
  // `{x}` and `{n=2}` may be mathematics.
  if (!attributes || !(attributes.id || attributes.class || last.value.includes('="', index))) return undefined
  const from = source.lastIndexOf('{', (last.position?.end.offset ?? 0) - 1)
  // Docusaurus escapes the brace of an id, for MDX's sake.
  const isEscaped = source[from - 1] === '\\'
  if (hidingAttribute(attributes) || (isEscaped && !attributes.id)) return undefined

  last.value = last.value.slice(0, index).trimEnd()
  const { id } = attributes
  if (id) node.data = { ...node.data, anchor: id, hProperties: { ...node.data?.hProperties, id } }
  if (classesOf(attributes).includes('unnumbered')) node.data = { ...node.data, unnumbered: true }
  const to = last.position?.end.offset
  return to === undefined || from < 0 ? undefined : { from: isEscaped ? from - 1 : from, to }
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
