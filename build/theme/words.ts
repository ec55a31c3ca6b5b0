import type { StringKey } from '../strings/strings.ts'
import { interfaceHtml, type PageLanguages, variantsHtml } from '../strings/variants.ts'
import { type Html, raw } from './html.ts'
import type { Link } from './outline.ts'
import type { View } from './view.ts'

/** The languages that the page offers beside its own. */
export function otherLanguages({ link, languages }: View): string[] {
  return languages.filter((lang) => lang !== link.lang)
}

function languagesOf({ link, languages }: View): PageLanguages {
  return { lang: link.lang, languages }
}

/** One of the interface's strings, which follows the reader's choice of language. */
export function say(view: View, key: StringKey, values?: Record<string, number>): Html {
  return raw(interfaceHtml(languagesOf(view), key, values))
}

/** A title, with those of its translations that the reader may choose. */
export function title(view: View, link: Pick<Link, 'title' | 'lang' | 'translations'>): Html {
  return raw(variantsHtml(languagesOf(view), link.title, link.lang, link.translations))
}
