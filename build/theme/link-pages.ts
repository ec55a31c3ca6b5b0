import type { StringKey } from '../strings/strings.ts'
import { version } from './assets.ts'
import { markedText } from './marked-text.ts'
import {
  ancestors,
  type Entry,
  type Folder,
  interfaceTitle,
  isFolder,
  linkTo,
  outline,
  readingOrder,
  siteName,
} from './outline.ts'
import { editionId, editionOf } from './print/chapters.ts'
import type { SearchedPage } from './search/search-files.ts'
import type { Page, Site } from './site.ts'
import type { About, Listed, Sidebar, SiteView, View } from './view.ts'

/** A sidebar lists a folder whole up to this length, and of a longer one only the stretch around the page. */
const wholeLength = 24
const stretchLength = 11
const previewLength = 8

/** What a site's pages know of each other, as plain data. */
export interface LinkedPages {
  /** One for every page, also for those that no author wrote: folders, practice pages, print editions and `404`. */
  views: View[]
  /** In reading order. */
  searched: SearchedPage[]
}

/** Works out navigation from the pages' summaries alone. */
export function linkPages(site: Site): LinkedPages {
  const { url, repo, css, strings } = site
  const notFound = site.pages.find((page) => page.summary.id === '404')
  const home = outline({ ...site, pages: site.pages.filter((page) => page !== notFound) })
  const name = siteName(site, home)
  const isHomes = !name || (name.title === home.link.title && !name.translations)
  const named = isHomes ? home.link : { id: 'index', lang: site.lang, ...name }
  const { text: description, translations } = markedText(site.description, [...site.languages, ...home.offered])
  const shared: SiteView = {
    home: named,
    description,
    descriptionTranslations: translations,
    url,
    repo,
    strings,
    cssVersion: css ? version(css) : undefined,
  }
  const looseLessons = home.children.filter((entry) => !isFolder(entry))
  return {
    views: [
      ...courseViews(shared, home, [home, ...looseLessons]),
      ...home.children.filter(isFolder).flatMap((course) => courseViews(shared, course, readingOrder(course))),
      notFoundView(shared, home, notFound),
    ],
    searched: readingOrder(home)
      .filter(({ link }) => !link.draft)
      .map(({ link, page }) => ({
        link,
        digest: page?.digest,
        description: page?.summary.description,
        descriptionTranslations: page?.summary.descriptionTranslations,
      })),
  }
}

/** A view for each entry of `sequence`, and for the course's practice page and print edition. */
function courseViews(site: SiteView, course: Folder, sequence: Entry[]): View[] {
  const practice = sequence.flatMap(({ link, page }) =>
    page?.summary.practice.length ? [{ link, items: page.summary.practice }] : [],
  )
  // No lesson's name starts with an underscore.
  const practiceLink = practice.length > 0 ? course.link.id.replace(/index$/, '_practice') : undefined
  const canBeDone = sequence.some(({ page }) => page?.summary.keepsWork) || undefined
  const editions = sequence.map((entry) => (isFolder(entry) ? editionView(site, entry) : undefined))
  const views = sequence.map((entry, i): View => {
    const view: View = { ...ownView(site, entry), practiceLink, canBeDone, listing: entry.children?.map(preview) }
    view.printLink = editions[i]?.link.id
    if (!entry.parent) return view
    const trail = ancestors(entry).map((folder) => folder.link)
    const pager = { previous: sequence[i - 1]?.link, next: sequence[i + 1]?.link }
    return { ...view, trail, sidebar: sidebar(course, entry), ...pager }
  })
  views.push(...editions.flatMap((edition) => edition ?? []))
  if (!practiceLink) return views
  const around = { trail: [course.link], sidebar: sidebar(course, course), practiceLink }
  return [...views, { site, ...generated(practiceLink, course, 'practice', 'practiceIntro'), ...around, practice }]
}

function editionView(site: SiteView, folder: Folder): View | undefined {
  const edition = editionOf(folder)
  if (!edition) return undefined
  const { link, description } = edition.opening
  const offered = [edition.opening, ...edition.chapters].flatMap(({ languages }) =>
    languages.length > 1 ? languages : [],
  )
  const id = editionId(link.id)
  return { site, link: { ...link, id }, description, languages: [...new Set([link.lang, ...offered])], edition }
}

/** The author's `404.md`, or a page of our own. */
function notFoundView(site: SiteView, home: Folder, page?: Page): View {
  if (page) return ownView(site, { page, link: linkTo(page), languages: page.summary.languages })
  return { site, ...generated('404', home, 'notFound', 'notFoundAdvice') }
}

function generated(id: string, folder: Folder, title: StringKey, intro: StringKey): Omit<View, 'site'> {
  return { link: { id, ...interfaceTitle(folder, title) }, languages: folder.offered, intro }
}

function ownView(site: SiteView, entry: Pick<Entry, 'page' | 'link' | 'languages'>): View {
  const { page, link, languages } = entry
  const source = page && { file: page.summary.file, digest: page.digest, withholds: page.summary.withholds }
  const view = { ...about(entry), site, languages, source }
  if (link.id !== 'index' || view.description) return view
  return { ...view, description: site.description, descriptionTranslations: site.descriptionTranslations }
}

function about({ page, link }: Pick<Entry, 'page' | 'link'>, lessons?: number): About {
  const { description, descriptionTranslations, level, minutes, languages = [] } = page?.summary ?? {}
  const { text, translations } = markedText(level, languages.slice(1))
  const facts = { lessons, level: text, levelTranslations: translations, minutes }
  return { link, description, descriptionTranslations, facts }
}

function sidebar(course: Folder, current: Entry): Sidebar {
  const path = [...ancestors(current), current]
  const open = (folder: Folder): Sidebar => {
    const onPath = path.find((entry) => entry.parent === folder)
    const length = folder.children.length > wholeLength ? stretchLength : wholeLength
    const centred = (onPath?.position ?? 0) - (length >> 1)
    const start = Math.max(0, Math.min(centred, folder.children.length - length))
    const end = start + length
    return {
      link: folder.link,
      children: folder.children
        .slice(start, end)
        .map((child) => (child === onPath && isFolder(child) ? open(child) : { link: child.link })),
      cutBefore: start > 0 || undefined,
      cutAfter: end < folder.children.length || undefined,
    }
  }
  return open(course)
}

function listed(entry: Entry): Listed {
  return about(entry, entry.children && readingOrder(entry).filter((below) => !below.children).length)
}

function preview(entry: Entry): Listed {
  if (!isFolder(entry)) return listed(entry)
  const children = entry.children.slice(0, previewLength).map(listed)
  return { ...listed(entry), children, cutAfter: entry.children.length > previewLength || undefined }
}
