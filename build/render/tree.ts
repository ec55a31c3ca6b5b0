import type { Element, ElementContent, Properties } from 'hast'
import type {} from 'mdast-util-to-hast'

declare module 'hast' {
  interface Data {
    /** On raw HTML: what a reader sees of it. */
    text?: string
    /** Left out of search and of the contents: answers, and words of the interface. */
    unlisted?: boolean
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

/** HTML that is already written. */
export function raw(value: string, text: string): ElementContent {
  return { type: 'raw', value, data: { text } }
}

export function unlisted(node: Element): Element {
  node.data = { ...node.data, unlisted: true }
  return node
}

/** The text of a heading or other phrase: that of its translation into `lang`, or else without translations. */
export function phraseText(nodes: ElementContent[], lang?: string): string {
  const textOf = (node: ElementContent): string => {
    if (node.data?.unlisted || node.data?.translation !== undefined) return ''
    if (node.type !== 'element') return node.type === 'text' ? node.value : (node.data?.text ?? '')
    return node.tagName === 'img' ? String(node.properties.alt ?? '') : node.children.map(textOf).join('')
  }
  const own = lang
    ? nodes.flatMap((node) => (node.type === 'element' && node.data?.translation === lang ? node.children : []))
    : nodes
  return own.map(textOf).join('').replace(/\s+/g, ' ').trim()
}

/** By language, or nothing if the phrase has none. */
export function phraseTranslations(nodes: ElementContent[]): Record<string, string> | undefined {
  const languages = nodes.flatMap((node) => node.data?.translation ?? [])
  return languages.length > 0 ? Object.fromEntries(languages.map((lang) => [lang, phraseText(nodes, lang)])) : undefined
}
