import { version } from './assets.ts'
import { outline, readingOrder } from './outline.ts'
import type { SearchedPage } from './search/files.ts'
import type { Site } from './site.ts'
import type { SiteView, View } from './view.ts'
import { notFoundView, pageViews } from './views.ts'

/** What a site's pages know of each other, as plain data. */
export interface LinkedPages {
  /** One for every page, also for those that no author wrote: folders, practice pages and `404`. */
  views: View[]
  /** In reading order. */
  searched: SearchedPage[]
}

/** Works out navigation from the pages' summaries alone. */
export function linkPages(site: Site): LinkedPages {
  const { title, description, url, repo, css } = site
  const notFound = site.pages.find((page) => page.summary.id === '404')
  const home = outline(
    site,
    site.pages.filter((page) => page !== notFound),
  )
  const named = title === undefined || title === home.link.title ? home.link : { id: 'index', title, lang: site.lang }
  const shared: SiteView = { home: named, description, url, repo, cssVersion: css ? version(css) : undefined }
  return {
    views: [...pageViews(shared, home), notFoundView(shared, home, notFound)],
    searched: readingOrder(home)
      .filter(({ link }) => !link.draft)
      .map(({ link, page }) => ({ link, digest: page?.digest, description: page?.summary.description })),
  }
}
