// A field's text as mdast. Only the tags below are markup, so no HTML passes from a bibliography to a page.
import { decodeHTMLStrict } from 'entities/decode'
import type { Emphasis, Link, PhrasingContent, Strong } from 'mdast'
import type { RichText } from './source.ts'

const tags = /<tex>(.*?)<\/tex>|<(\/?)(i|em|b|strong|su[bp]|code|sc|scp|span|a)((?: [\w-]+="[^"]*")*)>/g

/** Nothing else is linked, since a bibliography is often a stranger's. */
export function isWebAddress(url: string): boolean {
  return /^(?:https?|ftp):\/\//i.test(url) && URL.canParse(url)
}

export function phraseOf(text: RichText): PhrasingContent[] {
  const phrase: PhrasingContent[] = []
  const open: { name: string; children: PhrasingContent[] }[] = []
  const current = (): PhrasingContent[] => open.at(-1)?.children ?? phrase
  let done = 0
  const addText = (end: number): unknown =>
    end > done && current().push({ type: 'text', value: decodeHTMLStrict(text.slice(done, end)) })
  for (const { 0: typed, 1: tex, 2: isEnd, 3: name = '', 4: attributes = '', index } of text.matchAll(tags)) {
    addText(index)
    done = index + typed.length
    if (tex !== undefined) current().push({ type: 'inlineMath', value: tex })
    else if (isEnd && open.at(-1)?.name === name) open.pop()
    else if (!isEnd) {
      const node = open.some((outer) => outer.name === name) ? undefined : nodeFor(name, attributes)
      if (node) current().push(node)
      open.push({ name, children: node?.children ?? current() })
    }
  }
  addText(text.length)
  return phrase
}

function nodeFor(name: string, attributes: string): Emphasis | Strong | Link | undefined {
  if (name === 'i' || name === 'em') return { type: 'emphasis', children: [] }
  if (name === 'b' || name === 'strong') return { type: 'strong', children: [] }
  if (/^(?:su[bp]|code)$/.test(name)) return { type: 'emphasis', children: [], data: { hName: name } }
  const url = (name === 'a' && /href="(.*?)"/.exec(attributes)?.[1]) || ''
  return isWebAddress(url) ? { type: 'link', url, children: [] } : undefined
}

export function textOf(phrase: PhrasingContent[]): string {
  return phrase
    .map((node) =>
      'children' in node ? textOf(node.children as PhrasingContent[]) : 'value' in node ? node.value : '',
    )
    .join('')
}

export function plainText(text: RichText): string {
  return textOf(phraseOf(text))
}
