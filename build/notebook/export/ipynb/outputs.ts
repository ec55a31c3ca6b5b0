import type { Claim, FigureOutput, Output, RecordedValue, TableOutput } from '../../../executor/recording.ts'
import { standaloneSvg } from '../../../figure/output.ts'
import { fillText, type Values } from '../../../join/fill.ts'
import { tableHtml } from '../../../render/html.ts'
import { escapeHtml } from '../../../shared/escape.ts'
import type { MimeBundle, NotebookOutput } from '../../ipynb.ts'

export function valueLine({ key, text }: Pick<RecordedValue, 'key' | 'text'>): string {
  return `${key} = ${text}\n`
}

export function claimLine({ text, holds }: Claim): string {
  return `${holds ? '✓' : '✗'} ${text}`
}

export function figureFile(figure: FigureOutput, values: Values): string {
  return standaloneSvg(figure, 'light', fillText(figure.alt ?? figure.caption, values))
}

export function tableText({ caption, columns, rows }: TableOutput, values: Values): string {
  const lines = [columns.map(({ name }) => name), ...rows]
  const widths = columns.map((_, index) => lines.reduce((most, line) => Math.max(most, line[index]?.length ?? 0), 0))
  const aligned = (text: string, index: number): string =>
    columns[index]?.numeric ? text.padStart(widths[index] ?? 0) : text.padEnd(widths[index] ?? 0)
  const body = lines.map((line) => `${line.map(aligned).join('  ').trimEnd()}\n`).join('')
  return caption ? `${fillText(caption, values)}\n${body}` : body
}

/** What Jupyter displays for a table, or for a figure and its caption. `number` is "Figure 1". */
export function displaysOf(output: TableOutput | FigureOutput, values: Values, number?: string): MimeBundle[] {
  const caption = fillText(output.caption, values)
  if (output.kind === 'table') {
    return [{ 'text/html': tableHtml(output, escapeHtml(caption)), 'text/plain': tableText(output, values) }]
  }
  const label = fillText(output.alt, values) || caption || output.name
  const picture = { 'image/svg+xml': figureFile(output, values), 'text/plain': label }
  const text = number ? `${number}. ${caption}` : caption
  return caption ? [picture, { 'text/html': `<p>${escapeHtml(text)}</p>`, 'text/plain': text }] : [picture]
}

export function notebookOutputs(output: Output, values: Values, number?: string): NotebookOutput[] {
  if (output.kind === 'table' || output.kind === 'figure') {
    return displaysOf(output, values, number).map((data) => ({ output_type: 'display_data', data, metadata: {} }))
  }
  if (output.kind === 'text') return [{ output_type: 'stream', name: 'stdout', text: output.text }]
  const [, ename = 'Error', evalue = ''] = /^(?:(\w+): )?(.*)/s.exec(output.text) ?? []
  return [{ output_type: 'error', ename, evalue, traceback: [output.text] }]
}
