// Numbers as readers type them.
import { canTake } from '../../executor/inputs.ts'
import { settingText } from '../../render/controls/markup.ts'
import type { Slider } from './steps.ts'

const radixes: Record<string, string> = { b: '0b', o: '0o', x: '0x', X: '0x' }
const number = /^[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?$/i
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

/** What the digits may mean, with the page's own marks first. A mark groups only in threes, or as India does. */
function readings(text: string): number[] {
  const styles = [
    [/^([-+]?[1-9]\d{0,2}(?:,\d{2,3})*,\d{3})(?=\.|$)/, '.'],
    [/^([-+]?[1-9]\d{0,2}(?:\.\d{3})+)(?=,|$)/, ','],
  ] as const
  return styles
    .map(([grouped, point]) => text.replace(grouped, (whole) => whole.replace(/[.,]/g, '')).replace(point, '.'))
    .filter((plain) => number.test(plain))
    .map(Number)
}

/** The first meaning of the text that the slider can take. Where it shows percentages, `12` is 12% before it is 12. */
export function typedNumber(typed: string, slider: Slider, spec = ''): number | undefined {
  const text = typed
    .replace(/[\s_'\u200e\u200f]/g, '')
    .replace(/\p{Nd}/gu, digitOf)
    .replace(/[−٫٬٪]/g, (mark) => marks[mark] as string)
  const prefix = radixes[spec.slice(-1)]
  const size = prefix && Number(prefix + text.replace(new RegExp(`^[-+]?(?:${prefix})?`, 'i'), ''))
  const plain = prefix ? [Number(size) * (text.startsWith('-') ? -1 : 1)] : readings(text.replace(/^%|%$/, ''))
  const percent = plain.map((value) => shifted(value, -2))
  const meanings = text.includes('%') ? percent : spec.endsWith('%') ? [...percent, ...plain] : plain
  return meanings.map((value) => value + 0).find((value) => canTake(slider, value))
}

/** A value as its format shows it, or in full where that would round what the reader has set. */
export function exactText(value: number, slider: Slider, spec = ''): string {
  const text = settingText(value, spec).trim()
  if (value === slider.initial || typedNumber(text, slider, spec) === value) return text
  return spec.endsWith('%') ? `${settingText(shifted(value, 2), '')}%` : settingText(value, '')
}
