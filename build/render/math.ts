import type { ElementContent } from 'hast'
import type { Quote } from '../join/joined.ts'
import { type ConvertedTex, fillMathml } from '../join/tex.ts'
import type { Formula } from '../lesson/nodes.ts'
import { escapeHtml } from '../shared/escape.ts'
import type { Role } from '../shared/set-number.ts'
import { quoteHtml } from './html.ts'
import { numberMarkup } from './number-markup.ts'
import { element } from './tree.ts'

const textWithMark = /<mtext([^>]*)>([^<]*[\u{f0000}-\u{ffffd}][^<]*)<\/mtext>/gu

/** A lone value gets MathML of its own. Words need one element around them, since browsers stack a token's children. */
function makeRoom(_: string, attributes: string, text: string): string {
  if ([...text].length > 1) return `<mtext${attributes}><span>${text}</span></mtext>`
  return attributes ? `<mrow${attributes}>${text}</mrow>` : text
}

/** Even a text is an `<mn>`, since browsers put no space around an operator between two `<mtext>`. */
function valueMarkup(quote: Quote, role: Role, linked: boolean): string {
  const { text, before, after } = numberMarkup(quote.text, quote.isNumber, role)
  const html = quoteHtml({ ...quote, text }, false)
  const data = `${linked && quote.href ? 'data-linked ' : ''}data-as="${role}"${quote.isNumber ? ` data-number="${escapeHtml(quote.text)}"` : ''}`
  return role === 'words' ? `<span ${data}>${html}</span>` : `<mrow ${data}>${before}<mn>${html}</mn>${after}</mrow>`
}

/** A screen reader takes a formula as one object, so the links from its values to their cells stand after it. */
function sourceLink({ key, spec, href, text }: Quote): string {
  if (!href || !text.trim()) return ''
  const data = `data-source="${escapeHtml(key)}"${spec ? ` data-spec="${escapeHtml(spec)}"` : ''}`
  return `<a ${data} href="${escapeHtml(href)}" aria-label="${escapeHtml(text)}"></a>`
}

/** `linked` is false where no link may stand. */
export function formulaMarkup(node: Formula, converted: ConvertedTex, linked: boolean): ElementContent {
  const { mathml, values, display, text } = converted
  const html = fillMathml({ ...converted, mathml: mathml.replace(textWithMark, makeRoom) }, (quote, role) =>
    valueMarkup(quote, role, linked),
  )
  const quotes = linked ? values.map(({ quote }) => quote) : []
  const sourceLinks = [...new Set(quotes.map(sourceLink))].join('')
  const formula = { ...converted, node, sourceLinks }
  const math: ElementContent = { type: 'raw', value: html + sourceLinks, data: { text, formula } }
  return display ? element(node.type === 'math' ? 'div' : 'span', { className: ['math'], tabIndex: 0 }, [math]) : math
}
