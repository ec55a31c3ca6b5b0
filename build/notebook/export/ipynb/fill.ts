import { formatRecorded } from '../../../executor/kit/format.ts'
import type { RecordedValue, Recording } from '../../../executor/recording.ts'
import { splitPlaceholders } from '../../../lesson/placeholders.ts'
import { escapeTex } from '../../../render/tex.ts'
import { escapeHtml, escapeMarkdown } from '../../../shared/escape.ts'
import { isUserError } from '../../../shared/user-error.ts'
import type { Blank, Part, Swap } from '../../description.ts'

export type Values = Map<string, RecordedValue>

const oneLine = (text: string): string => text.replace(/[\r\n\u2028\u2029]+/g, ' ')

const escapes: Record<Blank['within'], (text: string) => string> = {
  markdown: escapeMarkdown,
  html: (text) => escapeHtml(oneLine(text)),
  comment: oneLine,
  tex: escapeTex,
}

export function valuesOf({ cells }: Recording): Values {
  return new Map(cells.flatMap(({ values }) => values.map((value) => [value.key, value])))
}

/** A learner's edit may have made the value one that the format does not fit. */
export function valueText({ key, spec }: Pick<Blank, 'key' | 'spec'>, values: Values): string | undefined {
  const value = values.get(key)
  try {
    return value && formatRecorded(value, spec)
  } catch (thrown) {
    if (!isUserError(thrown)) throw thrown
    return value?.text
  }
}

export function fillBlanks(parts: Part[], values: Values): (string | Swap)[] {
  return parts.map((part) => {
    if (typeof part === 'string' || 'shown' in part) return part
    const text = valueText(part, values)
    return { typed: part.typed, shown: text === undefined ? part.typed : escapes[part.within](text) }
  })
}

/** A caption or alt text, as plain text. */
export function fillCaption(text: string | undefined, values: Values): string {
  const parts = splitPlaceholders(text ?? '')
  return parts.map((part) => (typeof part === 'string' ? part : (valueText(part, values) ?? part.value))).join('')
}

export function textOf(parts: (string | Swap)[], side: keyof Swap): string {
  return parts.map((part) => (typeof part === 'string' ? part : part[side])).join('')
}
