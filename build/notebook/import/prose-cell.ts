import { fenced } from '../markdown.ts'
import { withAttachments } from './attachments.ts'
import { type Defusing, defuse } from './defuse.ts'
import { joined, type Segment } from './draft.ts'
import { commentedOut } from './fenced-cell.ts'
import { withLessonSyntax } from './foreign-prose.ts'
import { hidesProse } from './options.ts'
import type { Pictures } from './pictures.ts'
import type { GivenCell } from './read-notebook.ts'
import type { Restored } from './restore.ts'

export interface ProseContext extends Defusing {
  pictures: Pictures
}

/** A Markdown cell, or a raw one, which is shown as it is. */
export async function proseCell(cell: GivenCell, parts: Restored, context: ProseContext): Promise<Segment[]> {
  const segments = parts.map(
    (part): Segment => (typeof part === 'string' ? { text: part, foreign: true } : { text: part.typed }),
  )
  const text = joined(segments)
  if (!text.trim()) return []
  if (hidesProse(cell)) return [{ text: commentedOut(text.trim()) }]
  if (cell.type !== 'markdown') return [{ text: fenced('text', text.trimEnd()) }]

  const restored = new Set(
    parts.flatMap((part) => (typeof part === 'string' ? [] : (/attachment:([\w.-]+)/.exec(part.shown)?.[1] ?? []))),
  )
  const whole = cell.metadata.showwork ? segments : [{ text: await standingAlone(text), foreign: true }]
  return await defuse(withAttachments(whole, cell.attachments, restored, context.pictures), context)
}

/** An indented first line would go on with a list in the cell above. */
async function standingAlone(given: string): Promise<string> {
  const text = await withLessonSyntax(given.replace(/^\s*\n/, '').trimEnd())
  return /^\s/.test(text) ? `<!-- -->\n\n${text}` : text
}
