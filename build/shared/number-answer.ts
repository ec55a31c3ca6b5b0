// Whether a typed number answers a question. A reader's browser loads this too.
import type { Marks } from './number-marks.ts'
import { decimal, inAscii, readNumber, shifted } from './read-number.ts'

/** A number of a quiz's `=` line. */
export interface Amount {
  /** As it is shown, with English marks. */
  text: string
  /** All the digits of a recorded value. */
  raw?: string
  /** Set if a reader's run may change it. */
  key?: string
  spec?: string
}

export interface NumberQuestion {
  answer: Amount
  tolerance?: Amount
  /** A `%` follows the tolerance. */
  isPercent?: boolean
  unit?: string
}

export type Verdict = 'right' | 'wrong' | 'rounded' | 'unreadable'

/** A shown number, and how many decimal places it is good to: 3 for `12.5%`, and −2 for `1.2e3`. */
export function shownNumber(text: string): { value: number; places: number } | undefined {
  const plain = inAscii(text).replace(/,(?=\d{2})|\p{Sc}|%$/gu, '')
  if (!decimal.test(plain) || !Number.isFinite(Number(plain))) return undefined
  const [digits = '', exponent = 0] = plain.split(/e/i)
  const percent = isPercentage({ text }) ? 2 : 0
  const places = (digits.split('.')[1]?.length ?? 0) - Number(exponent) + percent
  return { value: shifted(Number(plain), -percent), places }
}

export const isPercentage = ({ text }: Amount): boolean => text.trimEnd().endsWith('%')

const superscripts = '⁰¹²³⁴⁵⁶⁷⁸⁹⁻'

/** What `typed` may mean. `1,250` is a decimal anywhere, and a thousand and more only where commas group. */
function readings(
  typed: string,
  { answer, unit = '' }: NumberQuestion,
  marks?: Marks,
): [value: number, places: number][] {
  const [whole, suffix] = [inAscii(typed), inAscii(unit)]
  const text = (suffix && whole.endsWith(suffix) ? whole.slice(0, -suffix.length) : whole)
    .replace(/^=|\p{Sc}/gu, '')
    .replace(/^–/, '-')
    .replace(/[×x*·]10(?:\^|(?=[⁰¹²³⁴-⁹⁻]))/, 'e')
    .replace(/(?<=e.*)[⁰¹²³⁴-⁹⁻]/g, (sign) => '0123456789-'.charAt(superscripts.indexOf(sign)))
  const bare = text.replace(/^%|%$/, '')
  const asDecimal = bare.replace(',', '.')
  const values = [readNumber(bare, marks), decimal.test(asDecimal) ? Number(asDecimal) : Number.NaN]
  const places = shownNumber(asDecimal)?.places ?? 0
  // Where the answer is 45%, both `45` and `0.45` say so.
  const shifts = bare !== text ? [2] : isPercentage(answer) ? [2, 0] : [0]
  return values
    .filter(Number.isFinite)
    .flatMap((value) => shifts.map((by): [number, number] => [shifted(value, -by), places + by]))
}

const valuesOf = ({ text, raw }: Amount): number[] => [shownNumber(text)?.value, Number(raw)].filter(isFiniteNumber)
const isFiniteNumber = (value: number | undefined): value is number => Number.isFinite(value)

/** In units of the last place, with halves away from zero. */
const rounded = (value: number, places: number): number =>
  Math.sign(value) * Math.round(shifted(Math.abs(value), places))

/** `± 2%` is a share of the answer, unless that is a percentage itself: then it is two points. */
function marginOf({ answer, tolerance, isPercent }: NumberQuestion, target: number): number {
  const size = Math.max(0, ...valuesOf(tolerance as Amount).map(Math.abs))
  const share = isPercent ? size / 100 : size
  const isRelative = (isPercent || isPercentage(tolerance as Amount)) && !isPercentage(answer)
  return isRelative ? share * Math.abs(target) : share
}

export function judge(typed: string, question: NumberQuestion, marks?: Marks): Verdict {
  const given = readings(typed, question, marks)
  if (given.length === 0) return 'unreadable'
  const targets = valuesOf(question.answer)
  const shown = shownNumber(question.answer.text)
  function isNear(value: number, target: number): boolean {
    const margin = marginOf(question, target)
    // In binary, 5.77 − 5.72 may be a little over 0.05.
    return Math.abs(value - target) <= margin + 2 * Number.EPSILON * (Math.abs(target) + margin)
  }
  // A tolerance holds around the shown number too, since that is what the page says.
  const isRight = (value: number): boolean =>
    question.tolerance
      ? targets.some((target) => isNear(value, target))
      : targets.includes(value) || (!!shown && rounded(value, shown.places) === rounded(shown.value, shown.places))
  if (given.some(([value]) => isRight(value))) return 'right'
  const isRounded = ([value, places]: [number, number]): boolean =>
    value !== 0 && targets.some((target) => rounded(target, places) === rounded(value, places))
  return given.some(isRounded) ? 'rounded' : 'wrong'
}
