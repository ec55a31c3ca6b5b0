import type { Element, ElementContent, Properties } from 'hast'
import type { FootnoteDefinition } from 'mdast'
import type {} from 'mdast-util-to-hast'
import type { ConvertedTex } from '../join/tex.ts'
import type { Alert, Formula } from '../lesson/nodes.ts'

export interface Fence {
  code: string
  language: string
  /** What follows the language. */
  meta?: string | null
  /** Each `// <1>` is a marker. */
  annotated: boolean
}

export interface TypesetFormula extends ConvertedTex {
  node: Formula
  /** The HTML of the links from its values to their cells. */
  sourceLinks: string
}

declare module 'hast' {
  interface Data {
    /** On a raw node: its plain text, for search. */
    text?: string
    /** On raw HTML that is the author's, whose tags need not close within it. */
    authored?: boolean
    /** Left out of search and of the table of contents: answers, and UI strings. */
    unlisted?: boolean
    /** On a citation. */
    footnote?: FootnoteDefinition
    // What a node was made from, for the passes that follow the handlers.
    fence?: Fence
    formula?: TypesetFormula
    alert?: Alert
    isFigure?: boolean
    isControl?: boolean
  }
}

export function element(
  tagName: string,
  properties: Properties,
  children: (ElementContent | string | undefined)[] = [],
): Element {
  const nodes = children.flatMap((child): ElementContent | [] =>
    typeof child === 'string' ? { type: 'text', value: child } : (child ?? []),
  )
  return { type: 'element', tagName, properties, children: nodes }
}

/** A node for a string of HTML, with its plain text. */
export function raw(value: string, text: string): ElementContent {
  return { type: 'raw', value, data: { text } }
}

export function unlisted(node: Element): Element {
  node.data = { ...node.data, unlisted: true }
  return node
}

/** `<script>`, `<style>` and `aria-hidden` are found only after plugins, since raw HTML is parsed only for them. */
export function isUnlisted(node: ElementContent): boolean {
  if (node.data?.unlisted) return true
  if (node.type !== 'element') return false
  return node.tagName === 'script' || node.tagName === 'style' || node.properties.ariaHidden === 'true'
}

export function ownText(node: ElementContent): string {
  return node.type === 'text' ? node.value : (node.data?.text ?? '')
}

/** The text of a heading or other phrase, without its translations. */
export function phraseText(nodes: ElementContent[]): string {
  const textOf = (node: ElementContent): string => {
    if (isUnlisted(node) || node.data?.translation !== undefined) return ''
    if (node.type !== 'element' || node.data?.text !== undefined) return ownText(node)
    return node.tagName === 'img' ? String(node.properties.alt ?? '') : node.children.map(textOf).join('')
  }
  return nodes.map(textOf).join('').replace(/\s+/g, ' ').trim()
}
