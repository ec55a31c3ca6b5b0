// Chooses the language in which a result is shown.
import type { Hit } from './engine.ts'
import { terms } from './terms.ts'

type Version = [text: string, lang: string]

/**
 * A hit's title, heading and text. The first two are in the reader's language, or, while the page shows all, in that of
 * the match. The text is the one that has the match, and the reader's if several have.
 */
export function versionsOf({ page, section, terms: wanted }: Hit, chosen?: string): [Version, Version, Version] {
  const [, heading, text, translations = {}] = section
  const inAll = (own: string, others: [lang: string, text?: string][]): Version[] => [
    [own, page.lang],
    ...others.flatMap(([lang, each]): Version[] => (each ? [[each, lang]] : [])),
  ]
  const parts = Object.entries(translations)
  const titles = inAll(page.title, Object.entries(page.translations ?? {}))
  const headings = inAll(
    heading,
    parts.map(([lang, [each]]) => [lang, each]),
  )
  const texts = inAll(
    text,
    parts.map(([lang, [, each]]) => [lang, each]),
  )
  const matches = ([each]: Version): boolean => terms(each).some(({ term }) => wanted.includes(term))
  const found = parts.length + titles.length > 1 ? texts.filter(matches) : []
  const lang = chosen ?? (found[0] ?? [...headings, ...titles].find(matches))?.[1]
  const best = (versions: Version[]): Version => versions.find(([, each]) => each === lang) ?? (versions[0] as Version)
  return [best(titles), best(headings), best(found.length > 0 ? found : texts)]
}
