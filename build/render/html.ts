// The markup of results. The browser makes it too, when a reader runs a cell, so nothing here needs Node or unified.
import type { RecordedValue, TableOutput, TextOutput } from '../executor/recording.ts'
import type { Quote } from '../join/joined.ts'
import { escapeHtml } from '../shared/escape.ts'

/** A value in the prose, as a link when `href` is given. Inside SVG, `tag` is `tspan`. */
function valueHtml({ key, spec, text }: Quote, href?: string, tag = 'span'): string {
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

/** The values that a cell recorded. */
export function valuesHtml(values: readonly Pick<RecordedValue, 'key' | 'text'>[], numbers?: string): string {
  const rows = values.map(({ key, text }) => `<div><dt>${escapeHtml(key)}</dt><dd>${escapeHtml(text)}</dd></div>`)
  return rows.length > 0 ? `<dl class="values"${numbers ? ` data-numbers="${numbers}"` : ''}>${rows.join('')}</dl>` : ''
}

export function textOutputHtml({ kind, text }: TextOutput): string {
  const shown = escapeHtml(text.replace(/\n$/, ''))
  return `<pre class="${kind === 'error' ? 'output error' : 'output'}" tabindex="0"><samp>${shown}</samp></pre>`
}

export function tableBodyHtml({ columns, rows }: TableOutput): string {
  return `<tbody>${rows.map((texts) => rowHtml('td', texts.map(escapeHtml), columns)).join('')}</tbody>`
}

/** A whole table, for where there is no tree. Its caption and its headings are given as HTML. */
export function tableHtml(table: TableOutput, caption = '', headings: string[] = []): string {
  const head = `${caption && `<caption>${caption}</caption>`}<thead>${rowHtml('th', headings, table.columns)}</thead>`
  return `<div class="table" tabindex="0"><table>${head}${tableBodyHtml(table)}</table></div>`
}

function rowHtml(tag: string, cells: string[], columns: TableOutput['columns']): string {
  const classOf = (index: number): string => (columns[index]?.numeric ? ' class="number"' : '')
  return `<tr>${cells.map((html, index) => `<${tag}${classOf(index)}>${html}</${tag}>`).join('')}</tr>`
}
