// Numbers as readers type them.
import type { Marks } from './number-marks.ts'

export const decimal = /^[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?$/i
const signs: Record<string, string> = { '−': '-', '٫': '.', '٬': ',', '٪': '%' }

/** Unicode keeps each script's digits in a run of ten, from zero. */
function digitOf(character: string): string {
  let count = 0
  while (/\p{Nd}/u.test(String.fromCodePoint((character.codePointAt(0) as number) - count - 1))) count++
  return `${count % 10}`
}

/** With the digits and signs of ASCII, and without the spaces and apostrophes that group digits. */
export function inAscii(typed: string): string {
  return typed
    .replace(/[\s_'’\p{Cf}]/gu, '')
    .replace(/\p{Nd}/gu, digitOf)
    .replace(/[−٫٬٪]/g, (sign) => signs[sign] as string)
}

/**
 * Takes either decimal mark, or gives NaN. The page's own marks come first, so `1,000` is a thousand in English and one
 * in German. A mark groups only in threes, or as India does.
 */
export function readNumber(typed: string, marks?: Marks): number {
  const text = inAscii(typed)
  const read = (grouped: RegExp, point: string): string =>
    text.replace(grouped, (whole) => whole.replace(/[.,]/g, '')).replace(point, '.')
  const english = read(/^[-+]?[1-9]\d{0,2}(?:,\d{2,3})*,\d{3}(?=\.|$)/, '.')
  const german = read(/^[-+]?[1-9]\d{0,2}(?:\.\d{3})+(?=,|$)/, ',')
  const own = marks?.group === '.' ? german : marks?.decimal === ',' ? text.replace(',', '.') : english
  return Number([own, english, german].find((plain) => decimal.test(plain)))
}

/** Multiplies by a power of ten in decimal, since 7 / 100 * 100 is not 7. */
export function shifted(value: number, places: number): number {
  const [digits, exponent = 0] = value.toExponential().split('e')
  return Number(`${digits}e${Number(exponent) + places}`)
}
