import { pageUrl } from '../../lesson/paths.ts'
import { assetFolder } from '../assets.ts'
import type { Entry } from '../outline.ts'
import type { SiteFile } from '../site.ts'
import { receiver, type SearchPage } from './data.ts'

const pagesPerFile = 16

/** The text of the site, for the browser to index. A page's file depends on its id, so an edit rewrites one file. */
export function searchFiles(entries: Entry[]): SiteFile[] {
  const count = 2 ** Math.max(0, Math.ceil(Math.log2(entries.length / pagesPerFile)))
  const buckets = Array.from({ length: count }, (): Entry[] => [])
  for (const entry of entries) buckets[spread(entry.link.id) % count]?.push(entry)
  return buckets.map((bucket, i) => ({
    path: `${assetFolder}/search/${i}.js`,
    key: JSON.stringify([count, bucket.map(({ link, page }) => [link, page?.digest])]),
    content: () => `${receiver}(${count},${JSON.stringify(bucket.map(searchPage))})\n`,
  }))
}

/** A cheap hash: this runs for every lesson on every save. */
function spread(id: string): number {
  let hash = 0
  for (let i = 0; i < id.length; i++) hash = Math.imul(hash ^ id.charCodeAt(i), 0x9e3779b1)
  return hash >>> 16
}

function searchPage({ link, page }: Entry): SearchPage {
  const sections = page?.article().sections ?? []
  const opening = [page?.summary.description, sections.find(({ id }) => !id)?.text].filter(Boolean).join(' ')
  const headed = sections
    .filter(({ id }) => id)
    .map(({ id, heading, text }): [string, string, string] => [id, heading, text])
  const { title, lang, translations } = link
  return { url: pageUrl('index', link.id), lang, title, translations, sections: [['', '', opening], ...headed] }
}
