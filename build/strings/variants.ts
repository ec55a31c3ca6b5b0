// The markup of a text that follows the reader's choice of language. The page's script shows one variant at a time.
import { escapeXml } from '../shared/escape.ts'
import { fill, hasStrings, type StringKey, strings } from './strings.ts'

/** A page's own language, and all that it offers. */
export interface PageLanguages {
  lang: string
  languages: string[]
}

/** `text`, which is in `lang`, followed by a hidden span for each of its translations that the page offers. */
export function variantsHtml(
  page: PageLanguages,
  text: string,
  lang: string,
  translations: Record<string, string> = {},
): string {
  const offered = Object.entries(translations).filter(([other]) => other !== lang && page.languages.includes(other))
  const foreign = lang === page.lang ? '' : ` lang="${lang}" dir="auto"`
  const translated = offered.length > 0 ? ` data-translated="${offered.map(([other]) => other).join(' ')}"` : ''
  if (!foreign && !translated) return escapeXml(text)
  const variants = offered.map(
    ([other, words]) => `<span class="variant" lang="${other}" hidden>${escapeXml(words)}</span>`,
  )
  return `<span${foreign}${translated}>${escapeXml(text)}</span>${variants.join('')}`
}

/** A text of the interface, in each of the page's languages that has strings. */
export function interfaceHtml(page: PageLanguages, key: StringKey, values: Record<string, number> = {}): string {
  const text = (lang: string): string => fill(strings(lang)[key], values)
  const lang = hasStrings(page.lang) ? page.lang : 'en'
  const others = page.languages.filter((other) => other !== lang && hasStrings(other))
  return variantsHtml(page, text(lang), lang, Object.fromEntries(others.map((other) => [other, text(other)])))
}
