import { type StringKey, strings } from '../strings/strings.ts'
import { compare, naturalKey } from './natural-order.ts'
import type { Page, Site } from './site.ts'

/** A title, and what it takes to link to it. */
export interface Link {
  id: string
  title: string
  lang: string
  translations?: Record<string, string>
  draft?: true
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

export type Folder = Entry & { children: Entry[] }

export function isFolder(entry: Entry): entry is Folder {
  return entry.children !== undefined
}

export function linkTo({ summary }: Page): Link {
  const { id, title, lang, titleTranslations, draft } = summary
  return { id, title, lang, translations: titleTranslations, draft: draft || undefined }
}

/** The home page, with every page below it. */
export function outline(site: Site): Folder {
  const folders = new Map<string, Folder>()
  const folderAt = (prefix: string): Folder => {
    const known = folders.get(prefix)
    if (known) return known
    const [above, name] = split(prefix.slice(0, -1))
    const link = { id: `${prefix}index`, title: titleFromName(name), lang: site.lang }
    const folder: Folder = { name, link, languages: site.languages, children: [], position: 0 }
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
  if (site.title) home.link.title ||= site.title
  if (!home.link.title) Object.assign(home.link, interfaceTitle(home, 'lessons'))
  return home
}

/** The title of a page of our own, in the languages of its folder. */
export function interfaceTitle({ link: { lang }, languages }: Folder, key: StringKey): Omit<Link, 'id'> {
  const translations = Object.fromEntries(languages.map((other) => [other, strings(other)[key]]))
  return { title: strings(lang)[key], lang, translations }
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
  if (!folder.page) inheritLanguages(folder)
}

/** A generated page takes the languages of the lessons that it lists. */
function inheritLanguages(folder: Folder): void {
  const [only, another] = new Set(folder.children.map((child) => child.link.lang))
  if (only && !another) folder.link.lang = only
  const offered = folder.children.flatMap((child) => (child.languages.length > 1 ? child.languages : []))
  folder.languages = [...new Set([folder.link.lang, ...offered])]
}

/** An entry and all below it, in reading order. */
export function readingOrder(entry: Entry): Entry[] {
  return entry.children ? [entry, ...entry.children.flatMap(readingOrder)] : [entry]
}

/** The folders around an entry, outermost first, without the home page. */
export function ancestors({ parent }: Entry): Folder[] {
  return parent?.parent ? [...ancestors(parent), parent] : []
}
