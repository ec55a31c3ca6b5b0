import { english, type StringKey, type Strings, type StringsByLanguage, shown, written } from './strings.ts'
import { plainTag } from './tags.ts'
import type { PageLanguages } from './variants.ts'

/** Words for a script, by language. A page shows the first that has a word, unless the reader chooses another. */
export type ScriptWords = [lang: string, words: Partial<Strings>][]

/** The words whose keys match `keys`: those that a page shows, and those that are written in its other languages. */
export function scriptWords(page: PageLanguages, keys: RegExp): ScriptWords {
  const wanted = (Object.keys(english) as StringKey[]).filter((key) => keys.test(key))
  const offered = (lang: string): boolean => page.languages.includes(lang)
  const wordsIn = (lang: string): [StringKey, string][] =>
    wanted.flatMap((key) => {
      const text = (offered(lang) || shown(page, key).lang === lang) && written(page, lang, key)
      return text ? [[key, text]] : []
    })
  return [...new Set([page.lang, 'en', ...page.languages])].flatMap((lang) => {
    const words = wordsIn(lang)
    return words.length > 0 ? [[lang, Object.fromEntries(words)]] : []
  })
}

/** Those of the config's words whose keys match `keys` and that can serve the page, for a script that has ours. */
export function configWords(page: PageLanguages, keys: RegExp): StringsByLanguage | undefined {
  const serves = (tag: string): boolean =>
    ['en', page.lang, ...page.languages].some((lang) => `${plainTag(lang)}-`.startsWith(`${tag}-`))
  const sets = Object.entries(page.strings ?? {}).flatMap(([tag, set]) => {
    const words = Object.entries(set).filter(([key]) => keys.test(key))
    return serves(tag) && words.length > 0 ? [[tag, Object.fromEntries(words)]] : []
  })
  return sets.length > 0 ? Object.fromEntries(sets) : undefined
}

/** JSON for a script to find by `id`. */
export function jsonElement(id: string, data: unknown): string {
  return `<script type="application/json" id="${id}">${JSON.stringify(data).replaceAll('<', '\\u003c')}</script>`
}
