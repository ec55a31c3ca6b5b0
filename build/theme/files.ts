import { assetFiles, version } from './assets.ts'
import { outline, readingOrder } from './outline.ts'
import { renderPage } from './page.ts'
import { searchFiles } from './search/files.ts'
import type { Site, SiteFile } from './site.ts'
import { sitemapFile } from './sitemap.ts'
import type { SiteView } from './view.ts'
import { notFoundView, type PageView, pageViews } from './views.ts'

/** Every file of the site but figures and the author's assets. Nothing is rendered until `content` is called. */
export function siteFiles(site: Site): SiteFile[] {
  const { title, description, url, repo, css } = site
  const notFound = site.pages.find((page) => page.summary.id === '404')
  const home = outline(
    site,
    site.pages.filter((page) => page !== notFound),
  )
  const named = title === undefined || title === home.link.title ? home.link : { id: 'index', title, lang: site.lang }
  const shared: SiteView = { home: named, description, url, repo, cssVersion: css ? version(css) : undefined }
  const pageFile = ({ view, page }: PageView): SiteFile => ({
    path: `${view.link.id}.html`,
    key: JSON.stringify(view),
    content: () => renderPage(view, page?.article(), css),
    origin: page?.summary.file,
  })
  const views = pageViews(shared, home)
  const published = views.filter(({ view }) => !view.link.draft).map(({ view }) => view.link.id)
  return [
    ...views.map(pageFile),
    pageFile({ view: notFoundView(shared, home, notFound), page: notFound }),
    ...assetFiles(css),
    ...searchFiles(readingOrder(home).filter((entry) => !entry.link.draft)),
    ...(url ? [sitemapFile(url, published)] : []),
  ]
}
