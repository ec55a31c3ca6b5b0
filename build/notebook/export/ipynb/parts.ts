import { type Values, valueText } from '../../../join/fill.ts'
import { escapeTex } from '../../../render/tex.ts'
import { escapeHtml, escapeMarkdown } from '../../../shared/escape.ts'
import type { Part, Swap, ValuePart } from '../../description.ts'

const oneLine = (text: string): string => text.replace(/[\r\n\u2028\u2029]+/g, ' ')

const escapes: Record<ValuePart['within'], (text: string) => string> = {
  markdown: escapeMarkdown,
  html: (text) => escapeHtml(oneLine(text)),
  comment: oneLine,
  tex: escapeTex,
}

export function fillPlaceholders(parts: Part[], values: Values): (string | Swap)[] {
  return parts.map((part) => {
    if (typeof part === 'string' || 'shown' in part) return part
    const text = valueText(part, values)
    const label = part.label ? `**${textOf(fillPlaceholders(part.label, values), 'shown')}:** ` : ''
    return { typed: part.typed, shown: text === undefined ? part.typed : label + escapes[part.within](text) }
  })
}

export function textOf(parts: (string | Swap)[], side: keyof Swap): string {
  return parts.map((part) => (typeof part === 'string' ? part : part[side])).join('')
}
