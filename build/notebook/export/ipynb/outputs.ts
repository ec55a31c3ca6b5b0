import type { Claim, FigureOutput, Output, RecordedValue, TableOutput } from '../../../executor/recording.ts'
import { standaloneSvg } from '../../../figure/output.ts'
import { localOutput } from '../../../join/local-results.ts'
import { tableHtml } from '../../../render/html.ts'
import { escapeHtml } from '../../../shared/escape.ts'
import { marksOf } from '../../../shared/number-marks.ts'
import type { MimeBundle, NotebookOutput } from '../../ipynb.ts'
import { captionHtml, captionStart, captionText, filledText } from './captions.ts'
import type { Presenter } from './parts.ts'

export function valueLine({ key, text }: Pick<RecordedValue, 'key' | 'text'>): string {
  return `${key} = ${text}\n`
}

export function claimLine({ text, holds }: Claim): string {
  return `${holds ? '✓' : '✗'} ${text}`
}

function labelOf({ alt, caption }: FigureOutput, presenter: Presenter): string {
  return filledText(alt ?? '', presenter) || captionText(caption, presenter)
}

export function figureFile(figure: FigureOutput, presenter: Presenter): string {
  return standaloneSvg(localOutput(figure, marksOf(presenter.lang)), 'light', labelOf(figure, presenter))
}

export function tableText(table: TableOutput, presenter: Presenter): string {
  const { columns, rows } = localOutput(table, marksOf(presenter.lang))
  const caption = (captionStart(table, presenter) + captionText(table.caption, presenter)).trimEnd()
  const lines = [
    columns.map(({ name, label }) => (label === undefined ? name : captionText(label, presenter))),
    ...rows,
  ]
  const widths = columns.map((_, index) => lines.reduce((most, line) => Math.max(most, line[index]?.length ?? 0), 0))
  const aligned = (text: string, index: number): string =>
    columns[index]?.numeric ? text.padStart(widths[index] ?? 0) : text.padEnd(widths[index] ?? 0)
  const body = lines.map((line) => `${line.map(aligned).join('  ').trimEnd()}\n`).join('')
  return caption ? `${caption}\n${body}` : body
}

/** What Jupyter displays for a table, or for a figure and its caption. */
export function displaysOf(output: TableOutput | FigureOutput, presenter: Presenter): MimeBundle[] {
  const start = captionStart(output, presenter)
  const html = (escapeHtml(start) + captionHtml(output.caption, presenter)).trimEnd()
  if (output.kind === 'table') {
    const headings = output.columns.map(({ name, label }) =>
      label === undefined ? escapeHtml(name) : captionHtml(label, presenter),
    )
    const table = localOutput(output, marksOf(presenter.lang))
    return [{ 'text/html': tableHtml(table, html, headings), 'text/plain': tableText(output, presenter) }]
  }
  const label = labelOf(output, presenter) || output.name
  const picture = { 'image/svg+xml': figureFile(output, presenter), 'text/plain': label }
  const caption = captionText(output.caption, presenter)
  return caption ? [picture, { 'text/html': `<p>${html}</p>`, 'text/plain': start + caption }] : [picture]
}

export function notebookOutputs(output: Output, presenter: Presenter): NotebookOutput[] {
  if (output.kind === 'table' || output.kind === 'figure') {
    return displaysOf(output, presenter).map((data) => ({ output_type: 'display_data', data, metadata: {} }))
  }
  if (output.kind === 'text') return [{ output_type: 'stream', name: 'stdout', text: output.text }]
  const [, ename = 'Error', evalue = ''] = /^(?:(\w+): )?(.*)/s.exec(output.text) ?? []
  return [{ output_type: 'error', ename, evalue, traceback: [output.text] }]
}
