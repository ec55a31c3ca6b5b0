// Finds the labels that show a number. An author's function may give any text, such as a date or a number with German
// marks, so a label counts only if its digits, read in English, give the value that it stands for.
import { numberAttribute } from '../svg/numbers.ts'
import { translationOf } from './bounds.ts'
import { childrenOf } from './dom.ts'
import { axisKeys, type Scales } from './scales.ts'

const marked = /\d[.,]\d/
const oneNumber = /^\D*((?:[1-9]\d{0,2}(?:,\d{3})+|\d+)(?:\.(\d+))?)(?:e([-+]?\d+))?(\D*)$/

function showsOneOf(label: string, values: unknown[]): boolean {
  const [, digits, decimals = '', exponent = 0, unit = ''] = oneNumber.exec(label.replace(/[²³]/g, '')) ?? []
  if (!digits) return false
  const shown = Number(digits.replaceAll(',', ''))
  // A share may be shown as a percentage, and thousands as `k`.
  const powers = /^ ?\p{L}/u.test(unit) ? [0, 3, -3, 6, -6, 9, -9, 12, -12] : unit.includes('%') ? [0, 2] : [0]
  const isNear = (value: number, power: number): boolean =>
    Math.abs(Math.abs(value) * 10 ** (power - Number(exponent)) - shown) <= 0.51 / 10 ** decimals.length + shown / 1e9
  const isNumber = (value: unknown): boolean => typeof value === 'number' || typeof value === 'bigint'
  return values.some((value) => isNumber(value) && powers.some((power) => isNear(Number(value), power)))
}

/** Marks a `<text>` if it shows one of `values`. */
export function noteNumber(text: Element, values: () => unknown[]): void {
  const label = text.textContent ?? ''
  if (marked.test(label) && showsOneOf(label, values())) text.setAttribute(numberAttribute, '')
}

export function noteAxesNumbers(svg: Element, scales: Scales): void {
  for (const group of childrenOf(svg)) {
    const key = axisKeys.find((name) => group.getAttribute('aria-label') === `${name}-axis tick label`)
    const scale = key && scales[key]
    if (!scale) continue
    const valuesAt = (text: Element): unknown[] =>
      scale.invert ? [scale.invert(translationOf(text)[key.endsWith('x') ? 0 : 1]), ...scale.domain()] : scale.domain()
    for (const text of group.querySelectorAll('text')) noteNumber(text, () => valuesAt(text))
  }
}
