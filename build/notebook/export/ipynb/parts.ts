import { type Shown, shownValue, type Values } from '../../../join/fill.ts'
import { valueTex } from '../../../render/tex.ts'
import { escapeHtml, escapeMarkdown } from '../../../shared/escape.ts'
import { marksOf } from '../../../shared/number-marks.ts'
import type { Part, Presentation, Swap, ValuePart } from '../../description.ts'

/** All that it takes to show the prose and outputs of one run. */
export interface Presenter extends Presentation {
  values: Values
}

const oneLine = (text: string): string => text.replace(/[\r\n\u2028\u2029]+/g, ' ')

const escapes: Record<ValuePart['within'], (value: Shown) => string> = {
  markdown: ({ text }) => escapeMarkdown(text),
  html: ({ text }) => escapeHtml(oneLine(text)),
  comment: ({ text }) => oneLine(text),
  tex: ({ text, isNumber, role }) => valueTex(text, isNumber, role),
}

export function shownPart(
  part: Pick<ValuePart, 'key' | 'spec' | 'lang' | 'role'>,
  { values, lang }: Presenter,
): Shown | undefined {
  const shown = shownValue(part, values, marksOf(part.lang ?? lang))
  return shown && { ...shown, role: part.role }
}

export function fillPlaceholders(parts: Part[], presenter: Presenter): (string | Swap)[] {
  return parts.map((part) => {
    if (typeof part === 'string') return part
    if ('shown' in part) return { ...part, plain: undefined }
    const value = shownPart(part, presenter)
    const label = part.label ? `**${textOf(fillPlaceholders(part.label, presenter), 'shown')}:** ` : ''
    return { typed: part.typed, shown: value ? label + escapes[part.within](value) : part.typed }
  })
}

export function textOf(parts: (string | Swap)[], side: 'typed' | 'shown'): string {
  return parts.map((part) => (typeof part === 'string' ? part : part[side])).join('')
}
