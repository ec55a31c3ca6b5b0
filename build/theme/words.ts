import type { StringKey } from '../strings/strings.ts'
import { interfaceHtml, variantsHtml } from '../strings/variants.ts'
import { type Html, raw } from './html.ts'
import type { Link } from './outline.ts'
import type { About, View } from './view.ts'

/** The languages that the page offers beside its own. */
export function otherLanguages({ link, languages }: View): string[] {
  return languages.filter((lang) => lang !== link.lang)
}

/** One of the interface's strings, which follows the reader's choice of language. */
export function say({ link, languages }: View, key: StringKey, values?: Record<string, number>): Html {
  return raw(interfaceHtml({ lang: link.lang, languages }, key, values))
}

/** A title, with those of its translations that the reader may choose. */
export function title({ link, languages }: View, text: Omit<Link, 'id'>): Html {
  return raw(variantsHtml({ lang: link.lang, languages }, text.title, text.lang, text.translations))
}

export function description(view: View, about: About): Html | undefined {
  const { link, description: text, descriptionTranslations: translations } = about
  return text ? title(view, { title: text, lang: link.lang, translations }) : undefined
}
