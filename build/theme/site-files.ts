import { publicUrl } from './addresses.ts'
import { assetFiles } from './assets.ts'
import { html } from './html.ts'
import type { LinkedPages } from './link-pages.ts'
import { renderPage } from './page.ts'
import { editionFile } from './print/edition.ts'
import { searchFiles } from './search/search-files.ts'
import type { ArticleOf, Site, SiteFile } from './site.ts'

/** Every file of the site but figures and the author's assets. Nothing is rendered until `content` is called. */
export function siteFiles({ url, css }: Site, { views, searched }: LinkedPages, articleOf: ArticleOf): SiteFile[] {
  const pages = views.map((view): SiteFile => {
    if (view.edition) return editionFile(view, view.edition, articleOf)
    return {
      path: `${view.link.id}.html`,
      key: JSON.stringify(view),
      content: () => renderPage(view, view.source && articleOf(view.link.id), css),
      origin: view.source?.file,
    }
  })
  const published = views
    .filter(({ link, edition }) => !edition && !link.draft && link.id !== '404')
    .map(({ link }) => link.id)
  return [
    ...pages,
    ...assetFiles(css),
    ...searchFiles(searched, articleOf),
    ...(url ? [sitemapFile(url, published)] : []),
  ]
}

function sitemapFile(url: string, ids: string[]): SiteFile {
  const entry = (id: string): string => html`<url><loc>${publicUrl(url, id)}</loc></url>`.markup
  const content = (): string => `<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
${ids.map((id) => `${entry(id)}\n`).join('')}</urlset>\n`
  return { path: 'sitemap.xml', key: JSON.stringify([url, ids]), content }
}
