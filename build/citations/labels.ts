// How the text names a source: "Efron and Tibshirani 1993a".
import type { Citation } from '../lesson/citation.ts'
import { fill, type Strings } from '../strings/strings.ts'
import { plainText } from './rich-text.ts'
import type { Name, Names, Source } from './source.ts'

export interface Lettered {
  source: Source
  /** Tells it from others on the page with the same authors and year. */
  letter?: string
}

/** In words, for a source that is named by its title. */
const longestTitle = 5

/** Those whom a source is listed under. */
export function creatorsOf({ authors, editors }: Source): Names {
  return authors.listed.length > 0 ? authors : editors
}

export function surname({ particle, family }: Name): string {
  return particle ? `${particle}${/['’-]$/.test(particle) ? '' : ' '}${family}` : family
}

export function authorLabel(source: Source, words: Strings): string {
  const { listed, hasOthers } = creatorsOf(source)
  const [first, second] = listed.slice(0, 2).map(surname)
  if (first === undefined) {
    const title = plainText(source.shortTitle ?? source.title ?? source.container ?? source.key).split(' ')
    return title.slice(0, longestTitle).join(' ') + (title.length > longestTitle ? '…' : '')
  }
  if (hasOthers || listed.length > 2) return fill(words.citeOthers, { names: first })
  return second ? fill(words.citePair, { first, second }) : first
}

export function yearLabel({ source, letter }: Lettered, words: Strings): string {
  const year = source.year ?? words.citeNoDate
  return letter ? `${year}${/\d$/.test(year) ? '' : '-'}${letter}` : year
}

/** In the order of the list: by names, year and title. */
export function lettered(sources: Source[], words: Strings, lang: string): Lettered[] {
  const collator = new Intl.Collator([...supported(lang), 'en'], { numeric: true })
  const keyed = sources.map((source) => {
    const title = plainText(source.title ?? source.key)
    const names = creatorsOf(source).listed.map((name) => `${surname(name)}  ${name.given ?? ''}`)
    const label = `${authorLabel(source, words)}\n${source.year}`
    return { source, label, keys: [names.join('   ') || title, source.year ?? '', title, source.key] }
  })
  keyed.sort((a, b) => a.keys.map((key, at) => collator.compare(key, b.keys[at] as string)).find(Boolean) ?? 0)
  const totals = new Map<string, number>()
  const ranks = keyed.map(({ label }) => totals.set(label, (totals.get(label) ?? 0) + 1).get(label) as number)
  return keyed.map(({ source, label }, index) => ({
    source,
    letter: totals.get(label) === 1 ? undefined : letters(ranks[index] as number),
  }))
}

/** A lesson's `lang` need not be a tag that `Intl` takes. */
function supported(lang: string): string[] {
  try {
    return Intl.Collator.supportedLocalesOf(lang)
  } catch {
    return []
  }
}

/** 1 is a, and 27 is aa. */
function letters(rank: number): string {
  return rank > 0 ? letters(Math.floor((rank - 1) / 26)) + String.fromCharCode(97 + ((rank - 1) % 26)) : ''
}

/** What a citation reads as, cut around its link. */
export function citationParts(node: Citation, cited: Lettered | undefined, words: Strings): [string, string, string] {
  const { before, after, form } = node
  if (!cited) return [node.key === undefined ? before : node.value, '', '']
  const [author, year] = [authorLabel(cited.source, words), yearLabel(cited, words)]
  if (form === 'subject') return [`${before}${author} (`, year, after]
  return [before, form === 'year' ? year : `${author} ${year}`, after]
}
