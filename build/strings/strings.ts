import en from './en.json'
import hi from './hi.json'

/** The interface's words in one language. `{name}` in a text is a blank for `fill`. */
export type Strings = typeof en
export type StringKey = keyof Strings

const byLanguage: Record<string, Partial<Strings>> = { en, hi }
const resolved = new Map<string, Strings>()

/** The nearest language that has strings: `hi` for `hi-IN`, and English for one that has none. */
export function stringsLanguage(lang: string): string {
  const subtags = lang.toLowerCase().split(/[-_]/)
  while (subtags.length > 0 && !Object.hasOwn(byLanguage, subtags.join('-'))) subtags.pop()
  return subtags.join('-') || 'en'
}

/** Whether the interface is written in this language, and does not just fall back to English. */
export function hasStrings(lang: string): boolean {
  return /^en\b/i.test(lang) || stringsLanguage(lang) !== 'en'
}

/** The interface's words for a language tag. What a language lacks is given in English. */
export function strings(lang: string): Strings {
  const found = resolved.get(lang) ?? { ...en, ...byLanguage[stringsLanguage(lang)] }
  resolved.set(lang, found)
  return found
}

/** `fill('{n} min', { n: 5 })` is `5 min`. */
export function fill(text: string, values: Record<string, string | number>): string {
  return text.replace(/\{(\w+)\}/g, (blank, name: string) => String(values[name] ?? blank))
}
