import type { Diagnostic } from '../../shared/diagnostic.ts'
import { type Strings, strings } from '../../strings/strings.ts'
import type { Page, Site } from '../../theme/site.ts'
import { Filler } from './filler.ts'
import { findFillings, type LeftOut } from './fillings.ts'

export interface LinkedReferences {
  /** Its summaries have no marks left, and each page's digest covers what its article's marks stand for. */
  site: Site
  fillerOf(id: string): Filler
  /** The ids of the lessons that another lesson refers to. */
  referredTo: Set<string>
  diagnostics: Diagnostic[]
}

/** Numbers the chapters, and finds the target of every reference. */
export function linkReferences(site: Site, leftOut: LeftOut = {}): LinkedReferences {
  const wordsIn = (lang: string): Strings => strings(site, lang)
  const { fillings, diagnostics } = findFillings(site, wordsIn, leftOut)
  const fillerOf = (id: string): Filler => new Filler(fillings.get(id), wordsIn)
  const pages = site.pages.map((page): Page => {
    const { id } = page.summary
    const filler = fillerOf(id)
    const summary = { ...filler.data(page.summary), chapter: fillings.get(id)?.chapter }
    return { ...page, summary, digest: filler.key(page.digest) }
  })
  const referred = [...fillings.values()].flatMap(({ targets }) =>
    [...targets.values()].flatMap(({ page }) => page ?? []),
  )
  return { site: { ...site, pages }, fillerOf, referredTo: new Set(referred), diagnostics }
}
