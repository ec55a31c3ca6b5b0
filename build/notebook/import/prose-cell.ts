import { fenced } from '../markdown.ts'
import { withAttachments } from './attachments.ts'
import type { ImportContext } from './context.ts'
import { escapeProse } from './escape-prose.ts'
import { fromJupyterMarkdown } from './jupyter-markdown.ts'
import { hidesProse } from './options.ts'
import { commentedOut } from './other-language-cell.ts'
import { cellParser, type ParseCell } from './parse-cell.ts'
import type { NotebookCell } from './read-notebook.ts'
import type { Restored } from './restore.ts'
import { joinSegments, type Segment } from './segments.ts'

/** A Markdown cell, or a raw one, which is shown as it is. */
export async function proseCell(cell: NotebookCell, parts: Restored, context: ImportContext): Promise<Segment[]> {
  const segments = parts.map(
    (part): Segment => (typeof part === 'string' ? { text: part, foreign: true } : { text: part.typed }),
  )
  const text = joinSegments(segments)
  if (!text.trim()) return []
  if (hidesProse(cell)) return [{ text: commentedOut(text.trim()) }]
  if (cell.type !== 'markdown') return [{ text: fenced('text', text.trimEnd()) }]

  const restored = new Set(
    parts.flatMap((part) => (typeof part === 'string' ? [] : (/attachment:([\w.-]+)/.exec(part.shown)?.[1] ?? []))),
  )
  const parse = cellParser()
  const whole = cell.metadata.showwork ? segments : [{ text: await standalone(text, parse), foreign: true }]
  return await escapeProse(withAttachments(whole, cell.attachments, restored, context.files.addPicture), parse, context)
}

/** An empty comment keeps an indented first line from continuing a list in the cell above. */
async function standalone(given: string, parse: ParseCell): Promise<string> {
  const text = await fromJupyterMarkdown(given.replace(/^\s*\n/, '').trimEnd(), parse)
  return /^\s/.test(text) ? `<!-- -->\n\n${text}` : text
}
