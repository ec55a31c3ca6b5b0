// The markup of a text that follows the reader's choice of language. The page's script shows one variant at a time.
import { escapeXml } from '../shared/escape.ts'
import { direction, textDirection } from './direction.ts'
import { fill, type StringKey, shown, type Wording, written } from './strings.ts'

/** A page's own language, all that it offers, and the config's words. */
export interface PageLanguages extends Wording {
  languages: string[]
}

/** A text, the language that it is in, and its translations. */
export interface Translated {
  text: string
  lang: string
  translations: Record<string, string>
}

/** Gives a text its markup. */
type Markup = (text: string) => string

/** `text`, which is in `lang`, followed by a hidden span for each of its translations that the page offers. */
export function variantsHtml(
  page: PageLanguages,
  text: string,
  lang: string,
  translations: Record<string, string> = {},
  markup: Markup = escapeXml,
): string {
  const offered = Object.entries(translations).filter(([other]) => other !== lang && page.languages.includes(other))
  const own = [
    lang === page.lang ? '' : ` lang="${lang}"`,
    dirAttribute(page, text, lang),
    offered.length > 0 ? ` data-translated="${offered.map(([other]) => other).join(' ')}"` : '',
  ].join('')
  if (!own) return markup(text)
  const variants = offered.map(
    ([other, words]) =>
      `<span class="variant" lang="${other}"${dirAttribute(page, words, other)} hidden>${markup(words)}</span>`,
  )
  return `<span${own}>${markup(text)}</span>${variants.join('')}`
}

/** Isolates a text that may stand in a line of the other direction, where its words and its neighbours would be reordered. */
function dirAttribute(page: PageLanguages, text: string, lang: string): string {
  const dir = textDirection(text, lang)
  return [page.lang, ...page.languages].every((each) => direction(each) === dir) ? '' : ` dir="${dir}"`
}

type Blanks = Record<string, string | number>

/** A text of the interface, in each of the page's languages in which it is written. */
export function interfaceText(page: PageLanguages, key: StringKey, values: Blanks = {}): Translated {
  const { text, lang } = shown(page, key)
  const translations = page.languages.flatMap((other) => {
    const words = other !== lang && written(page, other, key)
    return words ? [[other, fill(words, values)]] : []
  })
  return { text: fill(text, values), lang, translations: Object.fromEntries(translations) }
}

/** An attribute cannot follow the reader's choice, so for one `markup` gives the whole element, once a language. */
export function interfaceHtml(page: PageLanguages, key: StringKey, values?: Blanks, markup?: Markup): string {
  const { text, lang, translations } = interfaceText(page, key, values)
  return variantsHtml(page, text, lang, translations, markup)
}
