import type { StringKey, StringsByLanguage } from '../strings/strings.ts'
import { interfaceText } from '../strings/variants.ts'
import { markedText } from './marked-text.ts'
import { compare, naturalKey } from './natural-order.ts'
import type { Page, Site } from './site.ts'

/** A title, and what it takes to link to it. */
export interface Link {
  id: string
  title: string
  lang: string
  /** Set where the title is one of the interface's texts, and the page's language lacks it. */
  titleLang?: string
  translations?: Record<string, string>
  draft?: true
  /** Set in a numbered course. */
  chapter?: number
}

/** A lesson or a folder, in the tree of the site. */
export interface Entry {
  /** The name of its file or folder. */
  name: string
  link: Link
  languages: string[]
  /** A folder has one only where the author wrote `index.md`. */
  page?: Page
  /** A folder's, in reading order. */
  children?: Entry[]
  parent?: Folder
  /** Among its parent's children. */
  position: number
}

export interface Folder extends Entry {
  children: Entry[]
  /** For a page of our own about its lessons: its languages, and those into which any of them is translated. */
  offered: string[]
  strings?: StringsByLanguage
}

export function isFolder(entry: Entry): entry is Folder {
  return entry.children !== undefined
}

export function linkTo({ summary }: Page): Link {
  const { id, title, lang, titleTranslations, draft, chapter } = summary
  return { id, title, lang, translations: titleTranslations, draft: draft || undefined, chapter }
}

/** The home page, with every page below it. */
export function outline(site: Site): Folder {
  const folders = new Map<string, Folder>()
  const folderAt = (prefix: string): Folder => {
    const known = folders.get(prefix)
    if (known) return known
    const [above, name] = split(prefix.slice(0, -1))
    const link = { id: `${prefix}index`, title: titleFromName(name), lang: site.lang }
    const { languages, strings } = site
    const folder: Folder = { name, link, languages, offered: languages, strings, children: [], position: 0 }
    folders.set(prefix, folder)
    if (prefix) folderAt(above).children.push(folder)
    return folder
  }
  for (const page of site.pages) {
    const [prefix, name] = split(page.summary.id)
    const own = { page, link: linkTo(page), languages: page.summary.languages }
    const folder = folderAt(prefix)
    // A folder's page without a title takes the folder's, since "index" tells a reader nothing.
    if (name === 'index' && own.link.title === 'index') own.link.title = folder.link.title
    if (name === 'index') Object.assign(folder, own)
    else folder.children.push({ ...own, name, position: 0 })
  }
  const home = folderAt('')
  arrange(home)
  if (!home.link.title) Object.assign(home.link, siteName(site, home) ?? interfaceTitle(home, 'lessons'))
  return home
}

/** The config's title. */
export function siteName(site: Site, home: Folder): Pick<Link, 'title' | 'translations'> | undefined {
  const { text, translations } = markedText(site.title, [...site.languages, ...home.offered])
  return text ? { title: text, translations } : undefined
}

/** The title of a page of our own, in the languages of its folder. */
export function interfaceTitle({ link: { lang }, offered, strings }: Folder, key: StringKey): Omit<Link, 'id'> {
  const { text, lang: written, translations } = interfaceText({ lang, languages: offered, strings }, key)
  return { title: text, lang, titleLang: written === lang ? undefined : written, translations }
}

function split(id: string): [prefix: string, name: string] {
  const cut = id.lastIndexOf('/') + 1
  return [id.slice(0, cut), id.slice(cut)]
}

function titleFromName(name: string): string {
  return name.replace(/[-_]+/g, ' ').replace(/^./u, (first) => first.toUpperCase())
}

/** Sorts the entries below a folder, and gives each its parent and its position. */
function arrange(folder: Folder): void {
  folder.children = folder.children
    .map((entry) => ({ entry, order: entry.page?.summary.order ?? Infinity, name: naturalKey(entry.name) }))
    .sort((a, b) => compare(a.order, b.order) || compare(a.name, b.name) || compare(a.entry.link.id, b.entry.link.id))
    .map(({ entry }) => entry)
  folder.children.forEach((child, position) => {
    child.parent = folder
    child.position = position
    if (isFolder(child)) arrange(child)
  })
  inheritLanguages(folder)
}

/** A generated page takes the languages of the lessons that it lists. */
function inheritLanguages(folder: Folder): void {
  const [only, another] = new Set(folder.children.map((child) => child.link.lang))
  if (only && !another && !folder.page) folder.link.lang = only
  const below = folder.children.map((child) => (isFolder(child) ? child.offered : child.languages))
  const own = folder.page ? folder.languages : [folder.link.lang]
  folder.offered = [...new Set([...own, ...below.filter((languages) => languages.length > 1).flat()])]
  if (!folder.page) folder.languages = folder.offered
}

/** An entry and all below it, in reading order. */
export function readingOrder(entry: Entry): Entry[] {
  return entry.children ? [entry, ...entry.children.flatMap(readingOrder)] : [entry]
}

/** The folders around an entry, outermost first, without the home page. */
export function ancestors({ parent }: Entry): Folder[] {
  return parent?.parent ? [...ancestors(parent), parent] : []
}
