import type { StringKey } from '../strings/strings.ts'
import { ancestors, type Entry, type Folder, interfaceTitle, isFolder, linkTo, readingOrder } from './outline.ts'
import type { Page } from './site.ts'
import type { Facts, Listed, Sidebar, SiteView, View } from './view.ts'

/** A sidebar lists a folder whole up to this length, and of a longer one only the stretch around the page. */
const wholeLength = 24
const stretchLength = 11
const previewLength = 8

/** A view for every page in the outline, and for each course's practice page. */
export function pageViews(site: SiteView, home: Folder): View[] {
  const looseLessons = home.children.filter((entry) => !isFolder(entry))
  const courses = home.children.filter(isFolder)
  return [
    ...courseViews(site, home, [home, ...looseLessons]),
    ...courses.flatMap((course) => courseViews(site, course, readingOrder(course))),
  ]
}

function courseViews(site: SiteView, course: Folder, sequence: Entry[]): View[] {
  const practice = sequence.flatMap(({ link, page }) =>
    page?.summary.practice.length ? [{ link, items: page.summary.practice }] : [],
  )
  // No lesson's name starts with an underscore.
  const practiceLink = practice.length > 0 ? course.link.id.replace(/index$/, '_practice') : undefined
  const canBeDone = sequence.some(({ page }) => page?.summary.keepsWork) || undefined
  const views = sequence.map((entry, i): View => {
    const view = { ...ownView(site, entry), practiceLink, canBeDone, listing: entry.children?.map(preview) }
    if (!entry.parent) return view
    const trail = ancestors(entry).map((folder) => folder.link)
    const pager = { previous: sequence[i - 1]?.link, next: sequence[i + 1]?.link }
    return { ...view, trail, sidebar: sidebar(course, entry), ...pager }
  })
  if (!practiceLink) return views
  const around = { trail: [course.link], sidebar: sidebar(course, course), practiceLink }
  return [...views, { site, ...generated(practiceLink, course, 'practice', 'practiceIntro'), ...around, practice }]
}

/** The author's `404.md`, or a page of our own. */
export function notFoundView(site: SiteView, home: Folder, page?: Page): View {
  if (page) return ownView(site, { page, link: linkTo(page), languages: page.summary.languages })
  return { site, ...generated('404', home, 'notFound', 'notFoundAdvice') }
}

function generated(id: string, folder: Folder, title: StringKey, intro: StringKey): Omit<View, 'site'> {
  return { link: { id, ...interfaceTitle(folder, title) }, languages: folder.languages, intro }
}

function ownView(site: SiteView, entry: Pick<Entry, 'page' | 'link' | 'languages'>): View {
  const { page, link, languages } = entry
  return {
    site,
    link,
    languages,
    description: page?.summary.description ?? (link.id === 'index' ? site.description : undefined),
    descriptionTranslations: page?.summary.descriptionTranslations,
    facts: { level: page?.summary.level, minutes: page?.summary.minutes },
    source: page && { file: page.summary.file, digest: page.digest },
  }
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
  const { description, descriptionTranslations } = entry.page?.summary ?? {}
  return { link: entry.link, description, descriptionTranslations, facts: factsOf(entry) }
}

function preview(entry: Entry): Listed {
  if (!isFolder(entry)) return listed(entry)
  const children = entry.children.slice(0, previewLength).map(listed)
  return { ...listed(entry), children, cutAfter: entry.children.length > previewLength || undefined }
}

function factsOf(entry: Entry): Facts {
  const lessons = entry.children && readingOrder(entry).filter((below) => !below.children).length
  return { lessons, level: entry.page?.summary.level, minutes: entry.page?.summary.minutes }
}
