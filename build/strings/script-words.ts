import { hasStrings, type Strings, strings, stringsLanguage } from './strings.ts'

/** Words for a script, by language. The first is what the page shows unless the reader chooses another. */
export type ScriptWords = [lang: string, words: Partial<Strings>][]

/** The words whose keys match `keys`, in a page's language and in each other of its languages that has them. */
export function scriptWords(lang: string, languages: string[], keys: RegExp): ScriptWords {
  const own = hasStrings(lang) ? lang : 'en'
  const others = languages.filter((other) => hasStrings(other) && stringsLanguage(other) !== stringsLanguage(own))
  return [own, ...others].map((tag) => [
    tag,
    Object.fromEntries(Object.entries(strings(tag)).filter(([key]) => keys.test(key))),
  ])
}

/** JSON for a script to find by `id`. */
export function jsonElement(id: string, data: unknown): string {
  return `<script type="application/json" id="${id}">${JSON.stringify(data).replaceAll('<', '\\u003c')}</script>`
}
