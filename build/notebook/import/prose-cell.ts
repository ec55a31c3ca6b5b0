import { fenced } from '../markdown.ts'
import { withAttachments } from './attachments.ts'
import { type Defusing, defuse } from './defuse.ts'
import { joined, type Segment } from './draft.ts'
import { commentedOut } from './fenced-cell.ts'
import { withDollars } from './jupyter-math.ts'
import { hidesProse } from './options.ts'
import type { Pictures } from './pictures.ts'
import type { GivenCell } from './read-notebook.ts'
import type { Restored } from './restore.ts'

export interface ProseContext extends Defusing {
  pictures: Pictures
}

/** Quarto's block for what a page must not show. With a condition, it is hidden from some other format only. */
const hiddenBlock =
  /^(:{3,}) *\{ *\.(?:content-)?hidden(?: +when-format=["']?html["']?)? *\} *\n.*?(?:^\1 *$|$(?!.))/gms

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
  const whole = cell.metadata.showwork ? segments : [{ text: standingAlone(text), foreign: true }]
  return await defuse(withAttachments(whole, cell.attachments, restored, context.pictures), context)
}

/** An indented first line would go on with a list in the cell above. */
function standingAlone(given: string): string {
  const text = withDollars(given.replace(/^\s*\n/, '').trimEnd()).replace(hiddenBlock, (block) => commentedOut(block))
  return /^\s/.test(text) ? `<!-- -->\n\n${text}` : text
}
