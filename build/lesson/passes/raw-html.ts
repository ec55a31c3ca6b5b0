import { decodeHTML, decodeHTMLAttribute } from 'entities/decode'
import type { Html, Parent, RootContent } from 'mdast'
import { HtmlScanner } from '../html/scanner.ts'
import type { RawHtml } from '../nodes.ts'
import { splitPlaceholders } from '../placeholders.ts'
import { locator, type Source } from '../places.ts'

const urlAttributes = new Set(['href', 'src', 'srcset', 'poster', 'xlink:href'])
/** Markup that does not separate the words on either side of it. */
const inlineTags = /^(<\/?(?:a|b|i|u|em|strong|span|code|su[bp]|mark|kbd)\b[^>]*>)+$/i

/** Replaces `html` nodes with `rawHtml` ones, and tells links and placeholders what HTML they are in. */
export function splitHtml(parent: Parent, source: Source, scanner = new HtmlScanner()): void {
  parent.children = parent.children.map((node): RootContent => {
    if (node.type === 'html') return split(node, source, scanner)
    if (node.type === 'link' && scanner.open.has('a')) node.data = { ...node.data, insideLink: true }
    if ('children' in node) splitHtml(node, source, scanner)
    if (node.type !== 'placeholder' && node.type !== 'reference' && node.type !== 'citation') return node
    const within = scanner.scope
    const isCode = within === 'code' || (node.type === 'citation' && scanner.open.has('code'))
    return isCode ? { type: 'text', value: node.value } : { ...node, within }
  })
}

function split({ value: html, position }: Html, source: Source, scanner: HtmlScanner): RawHtml {
  const node: RawHtml = { type: 'rawHtml', children: [], ids: [], position }
  const locate = locator(source, position?.start, html)
  let copied = 0
  /** Copies the markup before `start` as typed, and skips what lies from there to `end`. */
  const cut = (start: number, end: number): void => {
    const value = html.slice(copied, start)
    if (value) node.children.push({ type: 'rawPiece', value, text: inlineTags.test(value) ? '' : ' ' })
    copied = end
  }
  scanner.scan(html, (token) => {
    const { start, end, typed } = token
    const within = scanner.scope
    // A comment is not for readers, and may hold a cell or an answer that the author took out.
    if (token.type === 'comment') cut(start, end)
    else if (token.type === 'attribute') {
      const { tag, name, value } = token
      if (name === 'id' || (name === 'name' && tag === 'a')) node.ids.push(decodeHTMLAttribute(value))
      const isEmbedding = name === 'style' ? /url\(/i.test(value) : name === 'data' && tag === 'object'
      if (!value || !(urlAttributes.has(name) || isEmbedding)) return
      cut(start, end)
      const url = decodeHTMLAttribute(value).trim()
      node.children.push({ type: 'rawUrl', attribute: name, value: url, position: locate(start, typed) })
    } else if (within !== 'code') {
      cut(start, end)
      for (const part of splitPlaceholders(typed, (offset, text) => locate(start + offset, text))) {
        if (typeof part === 'string') node.children.push({ type: 'rawPiece', value: part, text: decodeHTML(part) })
        else node.children.push({ ...part, within })
      }
    }
  })
  cut(html.length, html.length)
  return node
}
