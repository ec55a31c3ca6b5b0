import MiniSearch, { type SearchOptions } from 'minisearch'
import type { SearchPage, Section } from './data.ts'
import { digitsOf, terms } from './terms.ts'

export interface Hit {
  page: SearchPage
  section: Section
  /** The indexed terms that matched. */
  terms: string[]
}

interface Engine {
  add(page: SearchPage): void
  search(query: string): Hit[]
}

const exact: SearchOptions = {
  combineWith: 'AND',
  prefix: true,
  boost: { title: 4, heading: 2 },
  tokenize: (query) => query.split(' '),
}
// Numbers are not matched fuzzily, since one with a changed digit is another number.
const fuzzy: SearchOptions = { ...exact, fuzzy: (term) => term.length > 4 && !/\p{N}/u.test(term) && 0.2 }

/** How well a term answers a number in the query. For `10%`, that is `10%`, then `-10%`, then `10`, and never `100`. */
function closeness(wanted: string, term: string): number {
  if (term === wanted) return 4
  const isLonger = term.startsWith(wanted)
  if (digitsOf(term) === digitsOf(wanted)) return isLonger ? 3 : 2
  return isLonger ? 1 : 0
}

/** Keeps, of the terms that matched, the words and those closest to each number. Nothing, if a number has none. */
function closest(numbers: string[], matched: string[]): { terms: string[]; rank: number } | undefined {
  const best = numbers.map((wanted) => Math.max(...matched.map((term) => closeness(wanted, term))))
  if (best.includes(0)) return undefined
  return {
    terms: matched.filter((term) => !digitsOf(term) || numbers.some((each, i) => closeness(each, term) === best[i])),
    rank: best.reduce((sum, each) => sum + each, 0),
  }
}

export function createEngine(): Engine {
  const sections: Omit<Hit, 'terms'>[] = []
  const index = new MiniSearch({
    fields: ['title', 'heading', 'text', 'context'],
    tokenize: (text) => terms(text).map(({ term }) => term),
    processTerm: (term) => term,
  })

  function find(query: string, options: SearchOptions): Hit[] | undefined {
    const wanted = terms(query).map(({ term }) => term)
    const numbers = wanted.filter(digitsOf)
    const found = index.search(wanted.map((term) => digitsOf(term) ?? term).join(' '), options)
    const hits = found.flatMap(({ id, terms, match }) => {
      // The page's title may narrow a search to its sections, but is no reason to list them all.
      const own = Object.values(match).some((fields) => fields.some((field) => field !== 'context'))
      const place = sections[id]
      const kept = own && closest(numbers, terms)
      return kept && place ? [{ ...place, ...kept }] : []
    })
    return hits.length > 0 ? hits.sort((a, b) => b.rank - a.rank) : undefined
  }

  return {
    add(page) {
      const titles = [page.title, ...Object.values(page.translations ?? {})].join(' ')
      for (const section of page.sections) {
        const [anchor, ownHeading, ownText, translations = {}] = section
        const versions = [[ownHeading, ownText], ...Object.values(translations)]
        const [heading, text] = [0, 1].map((part) => versions.map((version) => version[part]).join('\n'))
        index.add({ id: sections.length, heading, text, [anchor ? 'context' : 'title']: titles })
        sections.push({ page, section })
      }
    },
    search(query) {
      // Where a page groups digits with a no-break space, a reader types an ordinary one.
      const grouped = query.replace(/(?<=\p{Nd}) (?=\p{Nd}{3})/gu, '\u00a0')
      return (grouped !== query && find(grouped, exact)) || find(query, exact) || find(query, fuzzy) || []
    },
  }
}
