// Moves a lesson's HTML from its own page into the print edition, where its ids and URLs must mean what they did.
import { posix } from 'node:path'
import { decodeUrl } from '../../lesson/link-paths.ts'
import { fileUrl } from '../../lesson/paths.ts'
import { changeAttributes, changeTags, elements, nameOf } from './tags.ts'

const idLists = /^(?:for|form|list|headers|itemref|aria-(?:labelledby|describedby|details|controls|owns|flowto))$/
const urlAttributes = /^(?:href|xlink:href|src|poster|data|cite|action|usemap)$/
/** Most tags are a figure's marks or highlighted code, and have none of these. */
const mayRefer =
  /[\s"'/](?:id|name|for|form|list|headers|itemref|aria-[lcof][a-z]+|aria-de[a-z]+|(?:xlink:)?href|src|srcset|poster|data|cite|action|usemap|begin|end|on[a-z]+)\s*=|url\(/i
const cssUrl = /\b(url\(\s*(&quot;|&#x27;|&#3[49];|["']|))([^\s)][^)]*?)(?=\2\s*\))/gi
const srcsetItem = /([^\s,](?:\S*[^\s,])?)(,+|\s[^,]*|$)/g
/** The `#` of a character reference starts no fragment. */
const urlParts = /^((?:&#|[^?#])*)(\?(?:&#|[^#])*)?(?:#(.*))?$/s
const styleSheets = elements('style')

/** The id of a lesson's chapter. Those inside it follow after a dot, so it has none, and nothing that needs escaping. */
export function chapterId(editionId: string, lessonId: string): string {
  const name = lessonId.slice(editionId.lastIndexOf('/') + 1)
  return name.replace(/[^\p{L}\p{M}\p{N}/-]/gu, (character) => `_${character.codePointAt(0)?.toString(16)}_`)
}

/** By id, the pages in the edition, and whether each has an anchor `top`. Without one, `#top` is a page's start. */
export type Members = ReadonlyMap<string, boolean>

export class Relocation {
  /** Of the chapter. */
  readonly id: string
  readonly #editionId: string
  readonly #lessonId: string
  readonly #members: Members
  /** The URL of the lesson's folder, from the edition. */
  readonly #way: string

  constructor(editionId: string, lessonId: string, members: Members) {
    this.id = chapterId(editionId, lessonId)
    this.#editionId = editionId
    this.#lessonId = lessonId
    this.#members = members
    this.#way = fileUrl(editionId, lessonId).replace(/[^/]*$/, '')
  }

  idOf(own: string): string {
    return `${this.id}.${own}`
  }

  html(html: string): string {
    const moved = changeTags(html, mayRefer, (tag, end) => {
      const element = nameOf(tag)
      const changed = changeAttributes(tag, (name, value) => this.#attribute(element, name, value))
      // Paper needs the address of a link, unless that is its text.
      const needsAddress =
        element === 'a' && / href="https?:/.test(tag) && !/^(?:https?:|www\.)/.test(html.slice(end, end + 6))
      return needsAddress ? `<a data-address${changed.slice(2)}` : changed
    })
    return styleSheets(moved, ({ start, content, end }) => start + this.#styleSheet(content) + end)
  }

  #attribute(element: string, name: string, value: string): string | undefined {
    // A lazy picture that was never scrolled to would print blank, and handlers have lost their scripts.
    if (name === 'loading' || /^on[a-z]+$/.test(name)) return undefined
    if (name === 'id' || (name === 'name' && element !== 'param')) return this.idOf(value)
    if (idLists.test(name)) return value.replace(/\S+/g, (id) => this.idOf(id))
    if (urlAttributes.test(name)) return this.#url(value, element === 'a' || element === 'area')
    if (name === 'srcset') return value.replace(srcsetItem, (_, url, size) => this.#url(url, false) + size)
    if (name === 'begin' || name === 'end') return this.#times(value)
    return /^(?:alt|title|aria-|data-)/.test(name) ? value : this.#cssUrls(value)
  }

  #url(url: string, isLink: boolean): string {
    if (/^(?:[a-z][a-z\d+.-]*:|\/)/i.test(url)) return url
    const [, path = '', query = '', fragment = ''] = urlParts.exec(url) ?? []
    if (!path) return url || isLink ? this.#anchor(this.#lessonId, fragment) : url
    const page = isLink && this.#pageAt(path)
    if (page && this.#members.has(page)) return this.#anchor(page, fragment)
    return (this.#way ? posix.normalize(this.#way + path) : path) + query + (fragment && `#${fragment}`)
  }

  #pageAt(path: string): string | undefined {
    const file = posix.join(this.#lessonId, '..', decodeUrl(path.replace(/&#(?:x27|39);/g, "'")))
    return file.endsWith('.html') ? file.slice(0, -'.html'.length) : undefined
  }

  #anchor(page: string, fragment: string): string {
    const own = fragment.replace(/:~:.*/s, '')
    const isTop = !own || (own.toLowerCase() === 'top' && !this.#members.get(page))
    const chapter = chapterId(this.#editionId, page)
    return isTop ? `#${chapter}` : `#${chapter}.${own}`
  }

  #cssUrls(css: string): string {
    return css.replace(cssUrl, (_, opening, _quote, url) => opening + this.#url(url, false))
  }

  /** An SVG animation may start on another element's event, as in `dot.end`. Punctuation in the id is escaped there. */
  #times(times: string): string {
    const prefix = this.idOf('').replace(/[-.]/g, '\\$&')
    return times.replace(/(^|;)\s*(?=[\p{L}_](?:\\.|[^\s;.\\(])*\.[a-z])/gu, (_, before) => before + prefix)
  }

  /** An author's `<style>` holds for its own chapter alone. */
  #styleSheet(css: string): string {
    const prefix = this.idOf('').replace(/^\d|[./]/g, (character) => `\\${character.charCodeAt(0).toString(16)} `)
    const renamed = this.#cssUrls(css).replace(/[^{};]+\{?/g, (piece) =>
      piece.endsWith('{') ? piece.replace(/#(?=[\p{L}_\\-])/gu, () => `#${prefix}`) : piece,
    )
    return `@scope([data-chapter="${this.id}"]){${renamed}}`
  }
}
