import { checkDepth, type SvgElement } from '../../../figure/svg/tree.ts'

const tagsInStep = 500
const token = /<(\/?)([\w:.-]+)((?: [\w:.-]+="[^"<]*")*)(\/?)>|[^<]+/g
const attribute = / ([^=]+)="([^"]*)"/g
const named: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"' }

function unescaped(text: string): string {
  if (!text.includes('&')) return text
  return text.replace(/&(?:(amp|lt|gt|quot)|#(\d+));/g, (_, name, code) => named[name] ?? String.fromCharCode(code))
}

/**
 * Reads what `serialise` has written. A browser's parser is slower, and cannot pause. Other markup is misread, which is
 * harmless: only the guarded tree reaches the page.
 */
export function* readDrawing(svg: string): Generator<void, SvgElement> {
  const top: SvgElement = { type: 'element', name: '', attributes: {}, children: [] }
  const open = [top]
  let tags = 0
  for (const [text, closing, name, list = '', selfClosing] of svg.matchAll(token)) {
    const { children } = open.at(-1) ?? top
    if (closing) open.pop()
    // A line break stands between elements. One in a text is escaped.
    else if (!name && text !== '\n') children.push({ type: 'text', value: unescaped(text) })
    else if (name) {
      const element: SvgElement = { type: 'element', name, attributes: {}, children: [] }
      for (const [, key, value] of list.matchAll(attribute))
        element.attributes[key as string] = unescaped(value as string)
      children.push(element)
      if (!selfClosing) checkDepth(open.push(element) - 2)
      if (++tags % tagsInStep === 0) yield
    }
  }
  return top.children.find((node) => node.type === 'element') ?? top
}
