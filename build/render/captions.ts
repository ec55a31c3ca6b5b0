import type { Cell, Lesson } from '../lesson/lesson.ts'
import { cellPhrase } from '../lesson/placeholders.ts'
import { escapeHtml } from '../shared/escape.ts'
import type { Filled, Values } from './values.ts'

/** A caption or alt text that `cell` gave to a figure or table, with its placeholders filled in. */
export function fillCaption(text: string | undefined, lesson: Lesson, cell: Cell, values: Values): Filled | undefined {
  if (!text) return undefined
  const parts = cellPhrase(text, lesson, cell).map((part) =>
    part.type === 'text' ? { html: escapeHtml(part.value), text: part.value } : values.fill(part, true),
  )
  return { html: parts.map(({ html }) => html).join(''), text: parts.map((part) => part.text).join('') }
}
