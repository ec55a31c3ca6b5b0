// The markup of results. The browser makes it too, when a reader runs a cell, so nothing here needs Node or unified.
import type { RecordedValue, TableOutput, TextOutput } from '../executor/recording.ts'
import type { Caption, Quote } from '../join/joined.ts'
import { escapeHtml } from '../shared/escape.ts'

/** A value in the prose, as a link when `href` is given. Inside SVG, `tag` is `tspan`. */
export function valueHtml({ key, spec, text }: Quote, href?: string, tag = 'span'): string {
  const data = `class="value" data-key="${escapeHtml(key)}"${spec ? ` data-spec="${escapeHtml(spec)}"` : ''}`
  return href && text.trim()
    ? `<a ${data} href="${escapeHtml(href)}">${escapeHtml(text)}</a>`
    : `<${tag} ${data}>${escapeHtml(text)}</${tag}>`
}

/** `linked` is false where no link may stand. */
export function quoteHtml(quote: Quote, linked: boolean): string {
  if (quote.within === 'text') return escapeHtml(quote.text)
  return valueHtml(quote, linked ? quote.href : undefined, quote.within === 'svg' ? 'tspan' : 'span')
}

export function captionHtml(caption: Caption): string {
  return caption.map((part) => (typeof part === 'string' ? escapeHtml(part) : quoteHtml(part, true))).join('')
}

/** The values that a cell recorded. */
export function valuesHtml(values: readonly Pick<RecordedValue, 'key' | 'text'>[]): string {
  const rows = values.map(({ key, text }) => `<div><dt>${escapeHtml(key)}</dt><dd>${escapeHtml(text)}</dd></div>`)
  return rows.length > 0 ? `<dl class="values">${rows.join('')}</dl>` : ''
}

export function textOutputHtml({ kind, text }: TextOutput): string {
  const shown = escapeHtml(text.replace(/\n$/, ''))
  return `<pre class="${kind === 'error' ? 'output error' : 'output'}" tabindex="0"><samp>${shown}</samp></pre>`
}

/** `captionHtml` is the table's caption with its placeholders filled in. */
export function tableHtml({ columns, rows }: TableOutput, captionHtml?: string): string {
  const classes = columns.map(({ numeric }) => (numeric ? ' class="number"' : ''))
  const row = (tag: string, texts: string[]): string =>
    `<tr>${texts.map((text, index) => `<${tag}${classes[index] ?? ''}>${escapeHtml(text)}</${tag}>`).join('')}</tr>`
  const caption = captionHtml ? `<caption>${captionHtml}</caption>` : ''
  const names = columns.map(({ name }) => name)
  const head = row('th', names)
  const body = rows.map((texts) => row('td', texts)).join('')
  return `<div class="table" tabindex="0"><table>${caption}<thead>${head}</thead><tbody>${body}</tbody></table></div>`
}
