import en from './en.json'
import hi from './hi.json'
import { plainTag } from './tags.ts'

// Under a name of ours, so that the package's declarations spell the keys out, and import no JSON.
export const english = en

/** The interface's words in one language. `{name}` in a text is a blank for `fill`. */
export type Strings = typeof english
export type StringKey = keyof Strings

/** Words by language tag. Once the config is checked, its tags are in lower case and have hyphens. */
export type StringsByLanguage = Record<string, Partial<Strings>>

/** A page's language, and the config's own words. A lesson's settings are one. */
export interface Wording {
  lang: string
  strings?: StringsByLanguage
}

const builtIn: StringsByLanguage = { en: english, hi }
/** For each config, by language. */
const merged = new WeakMap<StringsByLanguage, Map<string, Strings>>()

/** The sets of words that serve a language, nearest first: `pt-BR` before `pt`, and the config's before ours. */
function setsFor({ strings: own = {} }: Wording, lang: string): Partial<Strings>[] {
  const subtags = plainTag(lang).split('-')
  const tags = subtags.map((_, dropped) => subtags.slice(0, subtags.length - dropped).join('-'))
  return tags.flatMap((tag) => [own, builtIn].flatMap((sets) => (Object.hasOwn(sets, tag) && sets[tag]) || []))
}

/** A text of the interface, if it is written in this language. */
export function written(page: Wording, lang: string, key: StringKey): string | undefined {
  return setsFor(page, lang).find((set) => set[key])?.[key]
}

/** A text of the interface as a page shows it, and the language that it is in: the page's, or else English. */
export function shown(page: Wording, key: StringKey): { text: string; lang: string } {
  const text = written(page, page.lang, key)
  return text ? { text, lang: page.lang } : { text: written(page, 'en', key) as string, lang: 'en' }
}

/** The interface's words in the page's language, or in another. What a language lacks is given in English. */
export function strings(page: Wording, lang = page.lang): Strings {
  const { strings: source = builtIn } = page
  const known = merged.get(source) ?? new Map<string, Strings>()
  const found = known.get(lang) ?? Object.assign({}, ...[...setsFor(page, lang), ...setsFor(page, 'en')].reverse())
  merged.set(source, known.set(lang, found))
  return found
}

/** `fill('{n} min', { n: 5 })` is `5 min`. */
export function fill(text: string, values: Record<string, string | number>): string {
  return text.replace(/\{(\w+)\}/g, (blank, name: string) => String(values[name] ?? blank))
}
