import { assetFiles } from './assets.ts'
import type { LinkedPages } from './link-pages.ts'
import { renderPage } from './page.ts'
import { searchFiles } from './search/files.ts'
import type { ArticleOf, Site, SiteFile } from './site.ts'
import { sitemapFile } from './sitemap.ts'

/** Every file of the site but figures and the author's assets. Nothing is rendered until `content` is called. */
export function siteFiles({ url, css }: Site, { views, searched }: LinkedPages, articleOf: ArticleOf): SiteFile[] {
  const pages = views.map(
    (view): SiteFile => ({
      path: `${view.link.id}.html`,
      key: JSON.stringify(view),
      content: () => renderPage(view, view.source && articleOf(view.link.id), css),
      origin: view.source?.file,
    }),
  )
  const published = views.filter(({ link }) => !link.draft && link.id !== '404').map(({ link }) => link.id)
  return [
    ...pages,
    ...assetFiles(css),
    ...searchFiles(searched, articleOf),
    ...(url ? [sitemapFile(url, published)] : []),
  ]
}
