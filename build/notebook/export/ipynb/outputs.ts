import type { Claim, FigureOutput, Output, RecordedValue, TableOutput } from '../../../executor/recording.ts'
import { standaloneSvg } from '../../../figure/output.ts'
import { fillText } from '../../../join/fill.ts'
import { tableHtml } from '../../../render/html.ts'
import { escapeHtml } from '../../../shared/escape.ts'
import type { MimeBundle, NotebookOutput } from '../../ipynb.ts'
import { captionHtml, captionText, type Filler } from './captions.ts'

export function valueLine({ key, text }: Pick<RecordedValue, 'key' | 'text'>): string {
  return `${key} = ${text}\n`
}

export function claimLine({ text, holds }: Claim): string {
  return `${holds ? '✓' : '✗'} ${text}`
}

function labelOf({ alt, caption }: FigureOutput, filler: Filler): string {
  return fillText(alt, filler.values) || captionText(caption, filler)
}

export function figureFile(figure: FigureOutput, filler: Filler): string {
  return standaloneSvg(figure, 'light', labelOf(figure, filler))
}

export function tableText({ caption, columns, rows }: TableOutput, filler: Filler): string {
  const lines = [columns.map(({ name, label }) => (label === undefined ? name : captionText(label, filler))), ...rows]
  const widths = columns.map((_, index) => lines.reduce((most, line) => Math.max(most, line[index]?.length ?? 0), 0))
  const aligned = (text: string, index: number): string =>
    columns[index]?.numeric ? text.padStart(widths[index] ?? 0) : text.padEnd(widths[index] ?? 0)
  const body = lines.map((line) => `${line.map(aligned).join('  ').trimEnd()}\n`).join('')
  return caption ? `${captionText(caption, filler)}\n${body}` : body
}

/** What Jupyter displays for a table, or for a figure and its caption. `number` is "Figure 1". */
export function displaysOf(output: TableOutput | FigureOutput, filler: Filler, number?: string): MimeBundle[] {
  const caption = captionText(output.caption, filler)
  const html = captionHtml(output.caption, filler)
  if (output.kind === 'table') {
    const headings = output.columns.map(({ name, label }) =>
      label === undefined ? escapeHtml(name) : captionHtml(label, filler),
    )
    return [{ 'text/html': tableHtml(output, html, headings), 'text/plain': tableText(output, filler) }]
  }
  const label = labelOf(output, filler) || output.name
  const picture = { 'image/svg+xml': figureFile(output, filler), 'text/plain': label }
  const start = number ? `${number}. ` : ''
  return caption
    ? [picture, { 'text/html': `<p>${escapeHtml(start)}${html}</p>`, 'text/plain': start + caption }]
    : [picture]
}

export function notebookOutputs(output: Output, filler: Filler, number?: string): NotebookOutput[] {
  if (output.kind === 'table' || output.kind === 'figure') {
    return displaysOf(output, filler, number).map((data) => ({ output_type: 'display_data', data, metadata: {} }))
  }
  if (output.kind === 'text') return [{ output_type: 'stream', name: 'stdout', text: output.text }]
  const [, ename = 'Error', evalue = ''] = /^(?:(\w+): )?(.*)/s.exec(output.text) ?? []
  return [{ output_type: 'error', ename, evalue, traceback: [output.text] }]
}
