// Notes the labels that Plot or we have written from a number, so that a page can give them its language's marks.
// A string stays as it is, whether it is in the data or from an author's function: it may be a version or a date.
import { numberAttribute } from '../svg/numbers.ts'
import { childrenOf } from './dom.ts'
import { axisKeys, type Scales } from './scales.ts'

/** Says whether a label is a string of the author's. */
export type IsOwnText = (label: string) => boolean

/** The options of a scale or an axis, with a `tickFormat` that remembers the strings that the author's function gives. */
export function watchFormat<Options extends object | undefined>(options: Options): [Options, IsOwnText] {
  const { tickFormat, text } = Object(options)
  if (text !== undefined || typeof tickFormat !== 'function') return [options, () => text !== undefined]
  const strings = new Set<string>()
  function watched(this: unknown, ...tick: unknown[]): unknown {
    const label = tickFormat.apply(this, tick)
    if (typeof label !== 'number') strings.add(`${label}`.trim())
    return label
  }
  return [{ ...options, tickFormat: watched }, (label) => strings.has(label.trim())]
}

/** For a `<text>` that stands for `value`. */
export function noteNumber(text: Element, value: unknown, isOwn?: IsOwnText): void {
  const label = text.textContent ?? ''
  if (typeof value === 'number' && /\d[.,]\d/.test(label) && !isOwn?.(label)) text.setAttribute(numberAttribute, '')
}

/** `given` has the author's axes, whether as marks or as a scale's options. */
export function noteAxesNumbers(
  svg: Element,
  scales: Scales,
  given: { ariaLabel?: string; isOwnText?: IsOwnText }[],
): void {
  for (const group of childrenOf(svg)) {
    const name = group.getAttribute('aria-label')
    const key = axisKeys.find((each) => name === `${each}-axis tick label`)
    const values = (key && scales[key]?.domain().filter((value) => value != null)) || []
    if (!key || !values.every((value) => typeof value === 'number')) continue
    const isOwn: IsOwnText = (label) => given.some((axis) => axis.ariaLabel === name && axis.isOwnText?.(label))
    for (const text of group.querySelectorAll('text')) noteNumber(text, values[0], isOwn)
  }
}
