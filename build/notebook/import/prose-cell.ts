import { fenced } from '../../shared/markdown.ts'
import { withAttachments } from './attachments.ts'
import type { ImportContext } from './context.ts'
import { escapeProse } from './escape-prose.ts'
import { fromJupyterMarkdown } from './jupyter-markdown.ts'
import { hidesProse } from './options.ts'
import type { RestoredCell } from './restore.ts'
import { commentedOut, joinSegments, type Segment } from './segments.ts'

/** A Markdown cell, or a raw one, which is shown as it is. */
export async function proseCell(cell: RestoredCell, context: ImportContext): Promise<Segment[]> {
  const segments = cell.parts.map(
    (part): Segment => (typeof part === 'string' ? { text: part, foreign: true } : { text: part.typed }),
  )
  const text = joinSegments(segments)
  if (!text.trim()) return []
  if (hidesProse(cell)) return [{ text: commentedOut(text.trim()) }]
  if (cell.type !== 'markdown') return [{ text: fenced('text', text.trimEnd()) }]

  const whole = cell.metadata.showwork ? segments : [{ text: await standalone(text), foreign: true }]
  return await escapeProse(withAttachments(whole, cell, context.files.addPicture), context)
}

/** An empty comment keeps an indented first line from continuing a list in the cell above. */
async function standalone(given: string): Promise<string> {
  const text = await fromJupyterMarkdown(given.replace(/^\s*\n/, '').trimEnd())
  return /^\s/.test(text) ? `<!-- -->\n\n${text}` : text
}
