// Fills placeholders, for pages, notebooks and scripts. A reader's browser loads this too.
import { formatRecorded } from '../executor/kit/format.ts'
import type { RecordedValue, Recording } from '../executor/recording.ts'
import type { Placeholder } from '../lesson/nodes.ts'
import { type Marks, withMarks } from '../shared/number-marks.ts'
import { hasPath, valueName } from '../shared/placeholder.ts'
import type { Role } from '../shared/set-number.ts'
import { isUserError, type UserError } from '../shared/user-error.ts'

/** By key. */
export type Values = Map<string, RecordedValue>

export function valuesOf({ cells }: Recording): Values {
  return new Map(cells.flatMap(({ values }) => values.map((value) => [value.key, value])))
}

/**
 * What the placeholders with a path show, by `path#key` or `path#key:spec` as typed. Only these texts leave the build,
 * so a rounded value gives no more digits away.
 */
export type QuotedTexts = Record<string, string | { number: string }>

export function withQuoted(values: Values, quoted: QuotedTexts = {}): Values {
  const all = new Map(values)
  for (const [key, given] of Object.entries(quoted)) {
    const [type, text] = typeof given === 'string' ? (['string', given] as const) : (['number', given.number] as const)
    all.set(key, { key, type, raw: text, text })
  }
  return all
}

/**
 * A placeholder's text with English marks, or nothing if its key is not recorded. A value that the format does not
 * fit, as when a reader's edit has made a number into a word, is shown as it was recorded.
 */
export function valueText(
  { key, spec }: Pick<Placeholder, 'key' | 'spec'>,
  values: Values,
  onBadFormat?: (error: UserError) => void,
): string | undefined {
  if (hasPath(key)) return values.get(valueName({ key, spec }))?.text
  const value = values.get(key)
  try {
    return value && formatRecorded(value, spec)
  } catch (thrown) {
    if (!isUserError(thrown)) throw thrown
    onBadFormat?.(thrown)
    return value?.text
  }
}

/** A value as it is shown in one place. */
export interface Shown {
  /** With the marks of the language that it stands in. */
  text: string
  isNumber?: boolean
  /** Its format gives it a sign, even if it is positive. */
  isSigned?: boolean
  /** Set in a translation. */
  lang?: string
  /** Set in a formula. */
  role?: Role
}

export const isNumber = ({ type }: Pick<RecordedValue, 'type'>): boolean => type === 'number' || type === 'bigint'

export const isSigned = (spec = ''): boolean => /^(?:.?[<>=^])?\+/u.test(spec)

/** What a placeholder shows in a language that has these marks. */
export function shownValue(name: Pick<Placeholder, 'key' | 'spec'>, values: Values, marks?: Marks): Shown | undefined {
  const value = values.get(hasPath(name.key) ? valueName(name) : name.key)
  const text = valueText(name, values) as string
  return (
    value &&
    (isNumber(value)
      ? { text: withMarks(text, marks), isNumber: true, isSigned: isSigned(name.spec ?? value.spec) }
      : { text })
  )
}
