// Numbers as readers type them.
import { canTake, type Slider } from '../../executor/inputs.ts'
import { settingText } from '../../render/controls/markup.ts'

const radixes: Record<string, string> = { b: '0b', o: '0o', x: '0x', X: '0x' }
export const decimal = /^[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?$/i
const marks: Record<string, string> = { '−': '-', '٫': '.', '٬': ',', '٪': '%' }

/** Unicode keeps each script's digits in a run of ten, from zero. */
function digitOf(character: string): string {
  let count = 0
  while (/\p{Nd}/u.test(String.fromCodePoint((character.codePointAt(0) as number) - count - 1))) count++
  return `${count % 10}`
}

/** Multiplies by a power of ten in decimal, since 7 / 100 * 100 is not 7. */
function shifted(value: number, places: number): number {
  const [digits, exponent] = value.toExponential().split('e')
  return Number(`${digits}e${Number(exponent) + places}`)
}

/** The page's own marks come first, so `1,000` is a thousand. A mark groups only in threes, or as India does. */
function decimalOf(text: string): number {
  const styles = [
    [/^[-+]?[1-9]\d{0,2}(?:,\d{2,3})*,\d{3}(?=\.|$)/, '.'],
    [/^[-+]?[1-9]\d{0,2}(?:\.\d{3})+(?=,|$)/, ','],
  ] as const
  const readings = styles.map(([grouped, point]) =>
    text.replace(grouped, (whole) => whole.replace(/[.,]/g, '')).replace(point, '.'),
  )
  return Number(readings.find((plain) => decimal.test(plain)))
}

function inRadix(text: string, prefix: string): number {
  const size = Number(prefix + text.replace(new RegExp(`^[-+]?(?:${prefix})?`, 'i'), ''))
  return text.startsWith('-') ? -size : size
}

/** Where a slider shows percentages, `12` is 12%, and so is `0.12` unless 0.12% is in its range. */
export function typedNumber(typed: string, slider: Slider, spec = ''): number | undefined {
  const text = typed
    .replace(/[\s_'\p{Cf}]/gu, '')
    .replace(/\p{Nd}/gu, digitOf)
    .replace(/[−٫٬٪]/g, (mark) => marks[mark] as string)
  const prefix = radixes[spec.slice(-1)]
  // Adding 0 turns -0 into 0.
  const plain = (prefix ? inRadix(text, prefix) : decimalOf(text.replace(/^%|%$/, ''))) + 0
  const hasSign = text.includes('%')
  const meanings = hasSign || spec.endsWith('%') ? [shifted(plain, -2)] : [plain]
  if (!hasSign && Math.abs(plain) < 1) meanings.push(plain)
  return meanings.find((value) => canTake(slider, value))
}

/** A value as its format shows it, or in full where that would round what the reader has set. */
export function exactText(value: number, slider: Slider, spec = ''): string {
  const text = settingText(value, spec).trim()
  if (value === slider.initial || typedNumber(text, slider, spec) === value) return text
  return spec.endsWith('%') ? `${settingText(shifted(value, 2), '')}%` : settingText(value, '')
}
