import { pageUrl } from '../../lesson/paths.ts'
import { assetFolder } from '../assets.ts'
import type { Link } from '../outline.ts'
import type { ArticleOf, SiteFile } from '../site.ts'
import { receiver, type SearchPage, type Section } from './data.ts'

export interface SearchedPage {
  link: Link
  /** Of its article. A folder without an `index.md` has none. */
  digest?: string
  description?: string
  descriptionTranslations?: Record<string, string>
}

const pagesPerFile = 16

/** The text of the site, for the browser to index. A hash of a page's id picks its file, so an edit rewrites one. */
export function searchFiles(pages: SearchedPage[], articleOf: ArticleOf): SiteFile[] {
  const count = 2 ** Math.max(0, Math.ceil(Math.log2(pages.length / pagesPerFile)))
  const buckets = Array.from({ length: count }, (): SearchedPage[] => [])
  for (const page of pages) buckets[cheapHash(page.link.id) % count]?.push(page)
  return buckets.map((bucket, i) => ({
    path: `${assetFolder}/search/${i}.js`,
    key: JSON.stringify([count, bucket]),
    content: () => `${receiver}(${count},${JSON.stringify(bucket.map((page) => textOf(page, articleOf)))})\n`,
  }))
}

/** This runs for every lesson on every save. */
function cheapHash(id: string): number {
  let hash = 0
  for (let i = 0; i < id.length; i++) hash = Math.imul(hash ^ id.charCodeAt(i), 0x9e3779b1)
  return hash >>> 16
}

function textOf(
  { link, digest, description, descriptionTranslations }: SearchedPage,
  articleOf: ArticleOf,
): SearchPage {
  const sections = digest === undefined ? [] : articleOf(link.id).sections
  const first = sections.find(({ id }) => !id)
  const joined = (...texts: (string | undefined)[]): string => texts.filter(Boolean).join(' ')
  const others = Object.keys({ ...descriptionTranslations, ...first?.translations }).map((each) => [
    each,
    ['', joined(descriptionTranslations?.[each], first?.translations?.[each]?.[1])],
  ])
  const opening = {
    id: '',
    heading: '',
    text: joined(description, first?.text),
    translations: others.length > 0 ? Object.fromEntries(others) : undefined,
  }
  const listed = [opening, ...sections.filter(({ id }) => id)].map(
    ({ id, heading, text, translations }): Section =>
      translations ? [id, heading, text, translations] : [id, heading, text],
  )
  const { title, lang, translations } = link
  return { url: pageUrl('index', link.id), lang, title, translations, sections: listed }
}
