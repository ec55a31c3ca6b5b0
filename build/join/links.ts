import type { Lesson } from '../lesson/lesson.ts'
import { decodeUrl, lessonFileOf, linkTarget } from '../lesson/link-paths.ts'
import { fileUrl, lessonId, pageUrl } from '../lesson/paths.ts'
import { placeOf } from '../lesson/places.ts'
import type { Place } from '../shared/diagnostic.ts'
import type { Asset, Joined, PageLink } from './joined.ts'

/** Tells a file such as `LICENSE` from a folder, by its path in the project. */
export type IsFile = (source: string) => boolean

type Target = ReturnType<typeof linkTarget>

const otherSources = ['.qmd', '.rmd', '.mdx', '.markdown', '.ipynb']
const cssUrl = /\burl\(\s*(?:"([^"]*)"|'([^']*)'|([^\s()]*))\s*\)/gi
/** A URL, and its optional size. */
const srcsetItem = /([^\s,](?:\S*[^\s,])?)(,+|\s[^,]*|$)/g

/** Turns the URLs that an author typed into those of the site, and lists what they point at. */
export class Links {
  readonly pages: PageLink[] = []
  readonly assets: Asset[] = []
  /** Links within the page. */
  readonly anchors: Joined['anchorLinks'] = []
  readonly #lesson: Lesson
  readonly #isFile?: IsFile

  constructor(lesson: Lesson, isFile?: IsFile) {
    this.#lesson = lesson
    this.#isFile = isFile
  }

  /** The URL of each link, image and attribute among `nodes`. */
  resolveAll({ nodes, definitions, ids }: Pick<Joined, 'nodes' | 'definitions' | 'ids'>): Joined['urls'] {
    const urls: Joined['urls'] = new Map()
    for (const node of nodes) {
      if (node.type === 'rawUrl') {
        urls.set(node, this.resolveAttribute(node.attribute, node.value, placeOf(this.#lesson, node)))
      } else if (node.type === 'link' && node.data?.heading && ids.has(node.data.heading)) {
        urls.set(node, `#${ids.get(node.data.heading)}`)
      } else if (node.type === 'link' || node.type === 'image' || definitions.has(node)) {
        const target = definitions.get(node) ?? node
        const url = 'url' in target ? target.url : ''
        urls.set(node, this.resolve(url, placeOf(this.#lesson, target), node.type.startsWith('image')))
      }
    }
    return urls
  }

  /** `embedded` is true for what the page loads, such as an image, and false for what it links to. */
  resolve(url: string, place: Place, embedded: boolean): string {
    if (/^(?:[a-z][a-z\d+.-]*:|\/\/)/i.test(url)) return url
    const [, typed = '', query = '', hash = ''] = /^([^?#]*)(\?[^#]*)?(#.*)?$/s.exec(url) ?? []
    const anchor = decodeUrl(hash.slice(1)).normalize().replace(/:~:.*/, '') || undefined
    if (!typed) {
      if (anchor && !embedded) this.anchors.push({ anchor, place })
      return url
    }

    const { file, id } = this.#lesson
    const named = linkTarget(file, typed)
    const { source, extension } = (!embedded && this.#lessonFor(named)) || named
    const inLessons = `${source}/`.startsWith('lessons/')
    const asset = { source, path: inLessons ? source.slice('lessons/'.length) : `files/${source}`, place }
    const mayBePage = inLessons && !/\/\./.test(source)
    // A folder may have a dot in its name, as in `unit-1.2`, and a file may have none.
    const isUnclear = mayBePage && !embedded && /^$|^\.\d/.test(extension)
    const isFolder = !embedded && (extension === '/' || (isUnclear && !(this.#isFile?.(source) ?? extension)))
    if (!mayBePage || !(isFolder || extension === '.md' || (extension === '.html' && !embedded))) {
      this.assets.push(asset)
      return fileUrl(id, asset.path) + query + hash
    }

    const page = lessonId(lessonFileOf(source, isFolder))
    this.pages.push({ page, anchor, place, fallback: extension === '.html' ? asset : undefined })
    return pageUrl(id, page) + query + hash
  }

  /** The lesson that `./other` or `other/` means, as in VitePress and MkDocs, or `other.qmd` once that has become `other.md`. */
  #lessonFor({ source, extension }: Target): Target | undefined {
    const isFile = this.#isFile
    if (!isFile || !source.startsWith('lessons/')) return undefined
    const isBare = /^\/?$|^\.\d/.test(extension)
    if (!isBare && !otherSources.includes(extension)) return undefined
    const lesson = `${isBare ? source : source.slice(0, -extension.length)}.md`
    // A folder's page, or a file to download, comes first.
    const isTaken = (): boolean =>
      (isBare || extension === '.ipynb') && (isFile(source) || isFile(`${source}/index.md`))
    return isFile(lesson) && !isTaken() ? { source: lesson, extension: '.md' } : undefined
  }

  /** The value of an attribute of raw HTML, with each of its URLs resolved. */
  resolveAttribute(name: string, value: string, place: Place): string {
    const embed = (url: string): string => this.resolve(url, place, true)
    if (name === 'srcset') return value.replace(srcsetItem, (_, url: string, size: string) => embed(url) + size)
    if (name !== 'style') return this.resolve(value, place, !name.endsWith('href'))
    return value.replace(cssUrl, (typed, double, single, bare) => {
      const url: string = double ?? single ?? bare
      const resolved = embed(url)
      return resolved === url ? typed : `url("${resolved}")`
    })
  }
}
