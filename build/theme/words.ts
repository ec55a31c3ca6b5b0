import type { StringKey } from '../strings/strings.ts'
import { interfaceHtml, type PageLanguages, variantsHtml } from '../strings/variants.ts'
import { type Html, raw } from './html.ts'
import type { Link } from './outline.ts'
import type { About, View } from './view.ts'

export function wordingOf({ link, languages, site }: View): PageLanguages {
  return { lang: link.lang, languages, strings: site.strings }
}

/** The languages that the page offers beside its own. */
export function otherLanguages({ link, languages }: View): string[] {
  return languages.filter((lang) => lang !== link.lang)
}

/** One of the interface's strings, which follows the reader's choice of language. */
export function say(view: View, key: StringKey, values?: Record<string, string | number>): Html {
  return raw(interfaceHtml(wordingOf(view), key, values))
}

/** A title, with those of its translations that the reader may choose. */
export function title(view: View, text: Omit<Link, 'id'>): Html {
  return raw(variantsHtml(wordingOf(view), text.title, text.titleLang ?? text.lang, text.translations))
}

export function description(view: View, about: About): Html | undefined {
  const { link, description: text, descriptionTranslations: translations } = about
  return text ? title(view, { title: text, lang: link.lang, translations }) : undefined
}
