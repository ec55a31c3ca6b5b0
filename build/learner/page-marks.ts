import type { Marks } from '../shared/number-marks.ts'

/** By a translation's language, and under `''` for the lesson's. They are the build's, since a browser's `Intl` may differ. */
let published: Record<string, Marks | undefined> | undefined

/** The number marks of the text that `element` stands in, or else the lesson's. */
export function marksAt(element?: Element): Marks | undefined {
  published ??= JSON.parse(document.getElementById('sw:marks')?.textContent ?? '{}')
  return published?.[element?.closest('.translation')?.getAttribute('lang') ?? '']
}
