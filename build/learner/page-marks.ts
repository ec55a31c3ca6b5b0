import type { Marks } from '../shared/number-marks.ts'
import { pageData } from '../theme/client/dom.ts'

/** By language. The page has only those that differ from English. */
let published: Record<string, Marks | undefined> | undefined

/** The number marks of one of the page's languages, or else of the lesson's own. */
export function marksIn(lang?: string): Marks | undefined {
  published ??= pageData('sw:marks') ?? {}
  return published?.[lang || document.body.lang || document.documentElement.lang]
}

/** The language of the translation that `element` stands in, or `''`. */
export const translationAt = (element: Element): string =>
  element.closest('.translation, .variant')?.getAttribute('lang') ?? ''

/** Those of controls, tables, figures and lists of values, which `theme/client/result-marks.ts` may have changed. */
export const resultMarks = (): Marks | undefined => marksIn(document.documentElement.dataset.marks)

/** For a value in the text, or for a part of a cell's results. */
export function marksAt(element: Element): Marks | undefined {
  const lang = translationAt(element)
  return lang || element.matches('[data-key]') ? marksIn(lang) : resultMarks()
}
