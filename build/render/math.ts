import type { ElementContent } from 'hast'
import type { Quote } from '../join/joined.ts'
import { type ConvertedTex, fillMathml } from '../join/tex.ts'
import type { Formula } from '../lesson/nodes.ts'
import { escapeHtml } from '../shared/escape.ts'
import { quoteHtml } from './html.ts'
import { element } from './tree.ts'

const textWithMark = /<mtext([^>]*)>([^<]*[\u{f0000}-\u{ffffd}][^<]*)<\/mtext>/gu

/** Makes a lone value an `<mn>`: browsers put no space around an operator between two `<mtext>`, and stack a token's children. */
function asNumber(_: string, attributes: string, text: string): string {
  return [...text].length === 1 ? `<mn${attributes}>${text}</mn>` : `<mtext${attributes}><span>${text}</span></mtext>`
}

/** A screen reader takes a formula as one object, so the links from its values to their cells stand after it. */
function sourceLink({ key, spec, href, text }: Quote): string {
  if (!href || !text.trim()) return ''
  const data = `data-source="${escapeHtml(key)}"${spec ? ` data-spec="${escapeHtml(spec)}"` : ''}`
  return `<a ${data} href="${escapeHtml(href)}" aria-label="${escapeHtml(text)}"></a>`
}

/** `linked` is false where no link may stand. */
export function formulaMarkup(node: Formula, converted: ConvertedTex, linked: boolean): ElementContent {
  const { mathml, parts, display, text } = converted
  const html = fillMathml(mathml.replace(textWithMark, asNumber), parts, (quote) => quoteHtml(quote, false))
  const quotes = linked ? parts.filter((part) => typeof part !== 'string') : []
  const sourceLinks = [...new Set(quotes.map(sourceLink))].join('')
  const formula = { ...converted, node, sourceLinks }
  const math: ElementContent = { type: 'raw', value: html + sourceLinks, data: { text, formula } }
  return display ? element(node.type === 'math' ? 'div' : 'span', { className: ['math'], tabIndex: 0 }, [math]) : math
}
