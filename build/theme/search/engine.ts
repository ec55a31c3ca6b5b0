import MiniSearch, { type SearchOptions } from 'minisearch'
import type { SearchPage, Section } from './data.ts'
import { terms } from './terms.ts'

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

const exact: SearchOptions = { combineWith: 'AND', prefix: true, boost: { title: 4, heading: 2 } }
// Numbers are not matched fuzzily, since one with a changed digit is another number.
const fuzzy: SearchOptions = { ...exact, fuzzy: (term) => term.length > 4 && !/\p{N}/u.test(term) && 0.2 }

export function createEngine(): Engine {
  const sections: Omit<Hit, 'terms'>[] = []
  const index = new MiniSearch({
    fields: ['title', 'heading', 'text', 'context'],
    tokenize: (text) => terms(text).map(({ term }) => term),
    processTerm: (term) => term,
  })
  return {
    add(page) {
      const titles = [page.title, ...Object.values(page.translations ?? {})].join(' ')
      for (const section of page.sections) {
        const [anchor, heading, text] = section
        index.add({ id: sections.length, heading, text, [anchor ? 'context' : 'title']: titles })
        sections.push({ page, section })
      }
    },
    search(query) {
      const found = index.search(query, exact)
      return (found.length > 0 ? found : index.search(query, fuzzy)).flatMap(({ id, terms, match }) => {
        // The page's title may narrow a search to its sections, but is no reason to list them all.
        const own = Object.values(match).some((fields) => fields.some((field) => field !== 'context'))
        const place = sections[id]
        return own && place ? [{ ...place, terms }] : []
      })
    },
  }
}
