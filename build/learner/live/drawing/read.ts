// Reads the markup that `serialise` writes, and nothing looser. Unlike a browser's parser, it can pause.
import { checkSize } from '../../../figure/limit.ts'
import { checkDepth, type SvgElement } from '../../../figure/svg/tree.ts'
import { UserError } from '../../../shared/user-error.ts'

/** How many tags to handle between pauses: about a millisecond's work. */
export const sliceSize = 200

const characters: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"' }

export function* readDrawing(svg: string): Generator<void, SvgElement> {
  checkSize(svg)
  const token = /<([\w:-]+)((?: [a-z][\w:-]*="[^"]*")*)(\/?)>|<\/([\w:-]+)>|([^<]+)/iy
  const top: SvgElement = { type: 'element', name: '', attributes: {}, children: [] }
  const ancestors: SvgElement[] = []
  let parent = top
  for (let tags = 0; token.lastIndex < svg.length; ) {
    const [, name, attributes = '', isEmpty, closed, text] = token.exec(svg) ?? malformed()
    if (name) {
      const element: SvgElement = { type: 'element', name, attributes: attributesIn(attributes), children: [] }
      parent.children.push(element)
      if (!isEmpty) {
        checkDepth(ancestors.push(parent) - 1)
        parent = element
      }
      if (++tags % sliceSize === 0) yield
    } else if (text) {
      // `escapeXml` leaves no line break in a text.
      if (text !== '\n') parent.children.push({ type: 'text', value: unescaped(text) })
    } else parent = (closed === parent.name && ancestors.pop()) || malformed()
  }
  const [root] = top.children
  return parent === top && root?.type === 'element' ? root : malformed()
}

/** HTML ignores the case of attributes, so the guard gets one spelling: lower case, but for those that it knows otherwise. */
export function spelling(attribute: string): string {
  return attribute === 'viewBox' || attribute === 'preserveAspectRatio' ? attribute : attribute.toLowerCase()
}

function attributesIn(list: string): Record<string, string> {
  const attributes: Record<string, string> = {}
  for (let at = 0; at < list.length; ) {
    const equals = list.indexOf('=', at)
    const end = list.indexOf('"', equals + 2)
    attributes[spelling(list.slice(at + 1, equals))] = unescaped(list.slice(equals + 2, end))
    at = end + 1
  }
  return attributes
}

function unescaped(text: string): string {
  if (!text.includes('&')) return text
  return text.replace(
    /&(?:(amp|lt|gt|quot)|#(\d+));/g,
    (_, name, code) => characters[name] ?? String.fromCharCode(code),
  )
}

function malformed(): never {
  throw new UserError('This figure was changed after it was drawn.', "Leave JavaScript's built-in objects as they are.")
}
