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

export const marksAt = (element: Element): Marks | undefined => marksIn(translationAt(element))
