import { splitAtMarks } from '../shared/language-marks.ts'

interface MarkedText {
  text?: string
  translations?: Record<string, string>
}

/** A setting that is plain text, such as the site's title, in which ` [hi] ` starts a translation. */
export function markedText(given: string | undefined, languages: string[]): MarkedText {
  const { own, translations } = splitAtMarks(given?.replace(/\s+/g, ' ').trim() ?? '', languages)
  return translations.length > 0 ? { text: own, translations: Object.fromEntries(translations) } : { text: given }
}
