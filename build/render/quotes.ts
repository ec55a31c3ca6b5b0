import type { Caption, Quote } from '../join/joined.ts'
import { escapeHtml } from '../shared/escape.ts'
import { valueHtml } from './html.ts'

/** `linked` is false where no link may stand. */
export function quoteHtml(quote: Quote, linked: boolean): string {
  if (quote.within === 'text') return escapeHtml(quote.text)
  return valueHtml(quote, linked ? quote.cellId : undefined, quote.within === 'svg' ? 'tspan' : 'span')
}

export function captionHtml(caption: Caption): string {
  return caption.map((part) => (typeof part === 'string' ? escapeHtml(part) : quoteHtml(part, true))).join('')
}
