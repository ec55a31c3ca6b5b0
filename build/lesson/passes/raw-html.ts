import { decodeHTML, decodeHTMLAttribute } from 'entities/decode'
import { Tokenizer } from 'htmlparser2'
import type { Html, Parent, RootContent } from 'mdast'
import { fenceInfo } from '../fence-info.ts'
import { CommentCheck } from '../lint/comments.ts'
import { refuseHidingAbove } from '../lint/hiding-prose.ts'
import type { Position, RawHtml, RawScope } from '../nodes.ts'
import { firstPlaceholder, splitPlaceholders } from '../placeholders.ts'
import { type Locate, locator } from '../places.ts'
import { addError, type Reading } from '../reading.ts'

const urlAttributes = new Set(['href', 'src', 'srcset', 'poster', 'xlink:href'])
const withoutText = new Set(['svg', 'input', 'img', 'iframe', 'audio', 'video'])
const scopes: [RawScope | 'code', string[]][] = [
  ['code', ['script', 'style']],
  ['text', ['textarea', 'title', 'option']],
  ['svg', ['svg']],
  ['control', ['a', 'button', 'summary', 'label']],
]

/** Reads a lesson's pieces of HTML in order. One may open an element that a later one closes. */
export class RawHtmlReader {
  readonly #open = new Set<string>()
  readonly #reading: Reading
  readonly #comments: CommentCheck
  #mayReveal?: boolean

  constructor(reading: Reading) {
    this.#reading = reading
    this.#comments = new CommentCheck(reading)
  }

  /** Replaces the `html` nodes below `parent`, and tells the nodes between them what HTML they stand in. */
  readAll(parent: Parent): void {
    parent.children = parent.children.map((node, index, siblings): RootContent => {
      if (node.type === 'html') {
        refuseHidingAbove(node, siblings[index + 1], this.#reading)
        return this.#read(node)
      }
      if (node.type === 'link' && this.#open.has('a')) node.data = { ...node.data, insideLink: true }
      if (this.#scope !== 'code') this.#comments.node(node)
      if ('children' in node) this.readAll(node)
      if (node.type !== 'placeholder' && node.type !== 'figureReference') return node
      const within = this.#scope
      return within === 'code' ? { type: 'text', value: node.value } : { ...node, within }
    })
  }

  /** What the elements that are open allow. */
  get #scope(): RawScope | 'code' | undefined {
    return scopes.find(([, tags]) => tags.some((tag) => this.#open.has(tag)))?.[0]
  }

  #read({ value: html, position }: Html): RawHtml {
    const node: RawHtml = { type: 'rawHtml', children: [], ids: [], position }
    const locate = locator(this.#reading, position?.start, html)
    const locateMark = locator(this.#reading, position?.start, html)
    const commentsFrom =
      (start: number): Locate =>
      (offset, text) =>
        locateMark(start + offset, text)
    let copied = 0
    let tag = ''
    let attribute = { name: '', start: 0, value: '' }
    /** Keeps the markup before `start` as typed, and passes over what lies from there to `end`. */
    const cut = (start: number, end: number): void => {
      const value = html.slice(copied, start)
      const joins = /^(<\/?(?:a|b|i|u|em|strong|span|code|su[bp]|mark|kbd)\b[^>]*>)+$/i.test(value)
      if (value) node.children.push({ type: 'rawPiece', value, text: joins ? '' : ' ' })
      copied = end
    }
    const skip = (): void => {}
    const tokenizer = new Tokenizer(
      { decodeEntities: false },
      {
        onopentagname: (start, end) => {
          tag = html.slice(start, end).toLowerCase()
        },
        onopentagend: () => this.#open.add(tag),
        onclosetag: (start, end) => {
          const name = html.slice(start, end).toLowerCase()
          this.#open.delete(name === 'select' || name === 'datalist' ? 'option' : name)
        },
        onattribname: (start, end) => {
          attribute = { name: html.slice(start, end).toLowerCase(), start, value: '' }
        },
        onattribdata: (start, end) => {
          attribute.value += html.slice(start, end)
        },
        onattribend: (_quote, end) => {
          const { name, start, value } = attribute
          const typed = html.slice(start, end)
          this.#refusePlaceholder(typed, (offset, text) => locate(start + offset, text))
          if (position && isConcealing(name, value)) this.#refuseConcealed(tag, typed, locateMark(start, typed))
          if (name === 'id' || (name === 'name' && tag === 'a')) node.ids.push(decodeHTMLAttribute(value))
          const isEmbedding = name === 'style' ? /url\(/i.test(value) : name === 'data' && tag === 'object'
          if (!value || !(urlAttributes.has(name) || isEmbedding)) return
          cut(start, end)
          const url = decodeHTMLAttribute(value).trim()
          node.children.push({ type: 'rawUrl', attribute: name, value: url, position: locate(start, typed) })
        },
        ontext: (start, end) => {
          const within = this.#scope
          if (within === 'code') return
          cut(start, end)
          if (position && within !== 'text') this.#comments.text(html.slice(start, end), commentsFrom(start))
          for (const part of splitPlaceholders(html.slice(start, end), (offset, text) =>
            locate(start + offset, text),
          )) {
            node.children.push(
              typeof part === 'string'
                ? { type: 'rawPiece', value: part, text: decodeHTML(part) }
                : { ...part, within },
            )
          }
        },
        // A comment is not for readers, and may hold a cell or an answer that the author took out.
        oncomment: (start, end) => {
          const from = html.lastIndexOf('<', start - 1)
          if (position) this.#comments.comment(html.slice(from, end + 1), commentsFrom(from))
          cut(from, end + 1)
        },
        onattribentity: skip,
        oncdata: skip,
        ondeclaration: skip,
        onend: skip,
        onprocessinginstruction: skip,
        onselfclosingtag: skip,
        ontextentity: skip,
      },
    )
    tokenizer.write(html)
    tokenizer.end()
    cut(html.length, html.length)
    this.#refuseSwallowed(html, locator(this.#reading, position?.start, html))
    return node
  }

  #refusePlaceholder(attribute: string, locate: Locate): void {
    const found = firstPlaceholder(attribute, locate)
    const remedy = 'Show the value in the text instead, or write `&#123;{` to keep the braces.'
    if (found)
      addError(this.#reading, 'placeholder', found, `\`${found.value}\` cannot stand in an HTML attribute.`, remedy)
  }

  /** Without a script or a style sheet to show it, text in a hidden element is there for nobody, yet it is in the page and in search. */
  #refuseConcealed(tag: string, attribute: string, position: Position): void {
    this.#mayReveal ??= /<(?:script|style)\b|\son[a-z]+=/i.test(this.#reading.source)
    if (this.#mayReveal || withoutText.has(tag) || this.#open.has('svg')) return
    const remedy = 'Put it between `<!--` and `-->` to leave it out, or in a `:::details` block for readers to open.'
    const message = `\`${attribute}\` would leave this element's text in the page's source and in search.`
    addError(this.#reading, 'html', { position }, message, remedy)
  }

  /** Markdown's HTML goes on to the next blank line, whatever stands there. */
  #refuseSwallowed(html: string, locate: Locate): void {
    for (const { 0: line, 1: info, index } of swallowedFences(html)) {
      if (line.startsWith('<')) {
        const remedy = index === 0 ? 'End it with `-->`.' : 'End it with `-->` before the next blank line.'
        addError(this.#reading, 'comment', { position: locate(index, '<!--') }, 'This comment is never closed.', remedy)
        continue
      }
      const message = `This ${info === undefined ? 'block' : 'cell'} is part of the HTML above it, so it would be published as plain text.`
      addError(
        this.#reading,
        'html',
        { position: locate(index, line.trim()) },
        message,
        'Leave a blank line between the HTML and this line.',
      )
    }
  }
}

function isConcealing(attribute: string, value: string): boolean {
  return attribute === 'hidden' ? value !== 'until-found' : attribute === 'style' && /\bdisplay\s*:\s*none/i.test(value)
}

/** The lines in some HTML that would have opened a cell or a block, and a comment that it leaves open. */
export function swallowedFences(html: string): RegExpExecArray[] {
  const fences =
    /<script\b[\s\S]*?(?:<\/script|$(?![\s\S]))|<!(?=--)[\s\S]*?(?:-->|$(?![\s\S]))|^[ \t>]*(?:(?:[-*+]|\d+[.)])[ \t]+)?(?:(?:`{3,}|~{3,})(.*)|::+[a-z].*)/gim
  return [...html.matchAll(fences)].filter(([line, info]) =>
    line.startsWith('<')
      ? line.startsWith('<!') && !line.endsWith('-->')
      : info === undefined || fenceInfo({ lang: info.trim() }).isCell,
  )
}
