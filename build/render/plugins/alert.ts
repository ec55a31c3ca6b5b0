import type { Element, ElementContent, RootContent } from 'hast'
import { alertMarker } from '../../lesson/passes/alerts.ts'
import { element } from '../tree.ts'
import type { StandIn } from './stand-in.ts'

const newline: ElementContent = { type: 'text', value: '\n' }
const isBlank = (node: ElementContent): boolean => node.type === 'text' && !node.value.trim()

/** A callout that was typed as one of GitHub's alerts, as the quote that it was. */
export function standardAlert(node: RootContent): StandIn | undefined {
  const alert = node.data?.alert
  if (node.type !== 'element' || !alert) return undefined
  const [title, ...body] = node.children as [Element, ...ElementContent[]]
  const [first, ...rest] = body
  const blocks =
    !alert.ownParagraph && first?.type === 'element' && first.tagName === 'p'
      ? [{ ...first, children: [{ type: 'text', value: alert.marker } as const, ...first.children] }, ...rest]
      : [element('p', {}, [alert.marker.trim()]), ...body]
  const lines = [newline, ...blocks.flatMap((each) => [each, newline])]
  return {
    element: { ...element('blockquote', {}, lines), position: node.position },
    finish(quote) {
      const paragraph = quote.children.find((child) => child.type === 'element')
      const text = paragraph?.children.find((child) => !isBlank(child))
      if (!paragraph || text?.type !== 'text' || !alertMarker.test(text.value.trimStart())) return quote
      text.value = text.value.trimStart().replace(alertMarker, '')
      const isEmpty = paragraph.children.every(isBlank)
      const children = quote.children.filter((child) => !isBlank(child) && !(isEmpty && child === paragraph))
      return { ...node, children: [title, ...children] }
    },
  }
}
