import { fill, type StringKey, strings, stringsLanguage } from '../strings/strings.ts'
import { attribute, type Html, html } from './html.ts'
import type { Link } from './outline.ts'
import type { View } from './view.ts'

/** The languages that the page offers beside its own. */
export function otherLanguages({ link, languages }: View): string[] {
  return languages.length > 1 ? languages.filter((lang) => lang !== link.lang) : []
}

/** A text of the interface, in the page's language and in each that the reader may choose instead. */
export function say(view: View, key: StringKey, values: Record<string, number> = {}): Html {
  const text = (lang: string): string => fill(strings(lang)[key], values)
  const own = stringsLanguage(view.link.lang)
  const others = otherLanguages(view).filter((lang) => ![own, 'en'].includes(stringsLanguage(lang)) || english(lang))
  const lang = own === 'en' && !english(view.link.lang) ? 'en' : view.link.lang
  return variants(view, text(lang), lang, Object.fromEntries(others.map((other) => [other, text(other)])))
}

/** A title, with those of its translations that the reader may choose. */
export function title(view: View, link: Pick<Link, 'title' | 'lang' | 'translations'>): Html {
  return variants(view, link.title, link.lang, link.translations ?? {})
}

function english(lang: string): boolean {
  return /^en\b/i.test(lang)
}

function variants(view: View, text: string, lang: string, translations: Record<string, string>): Html {
  const offered = Object.keys(translations).filter((other) => other !== lang && view.languages.includes(other))
  const foreign = lang !== view.link.lang && html` lang="${lang}" dir="auto"`
  if (!foreign && offered.length === 0) return html`${text}`
  return html`<span${foreign}${attribute('data-translated', offered.join(' '))}>${text}</span>
    ${offered.map((other) => html`<span class="variant" lang="${other}" hidden>${translations[other]}</span>`)}`
}
