import { Tokenizer } from 'htmlparser2'
import type { RawScope } from '../nodes.ts'

/** `start` and `end` are offsets, and `typed` is what lies between them. */
export type HtmlToken = { start: number; end: number; typed: string } & (
  | { type: 'text' }
  | { type: 'comment' }
  | { type: 'attribute'; tag: string; name: string; value: string }
)

const scopes: [RawScope | 'code', string[]][] = [
  ['code', ['script', 'style']],
  ['text', ['textarea', 'title', 'option']],
  ['svg', ['svg']],
  ['control', ['a', 'button', 'summary', 'label']],
]

/** Tokenizes a lesson's `html` nodes. Give it them in order, since one may open an element that a later one closes. */
export class HtmlScanner {
  /** The names of the open elements, which are current during each call of `visit`. */
  readonly open = new Set<string>()

  /** What the open elements allow inside them. */
  get scope(): RawScope | 'code' | undefined {
    return scopes.find(([, tags]) => tags.some((tag) => this.open.has(tag)))?.[0]
  }

  scan(html: string, visit: (token: HtmlToken) => void): void {
    const span = (start: number, end: number) => ({ start, end, typed: html.slice(start, end) })
    const nameAt = (start: number, end: number): string => html.slice(start, end).toLowerCase()
    const skip = (): void => {}
    let tag = ''
    let attribute = { name: '', start: 0, value: '' }
    const tokenizer = new Tokenizer(
      { decodeEntities: false },
      {
        onopentagname: (start, end) => {
          tag = nameAt(start, end)
        },
        onopentagend: () => this.open.add(tag),
        onclosetag: (start, end) => {
          const name = nameAt(start, end)
          this.open.delete(name === 'select' || name === 'datalist' ? 'option' : name)
        },
        onattribname: (start, end) => {
          attribute = { name: nameAt(start, end), start, value: '' }
        },
        onattribdata: (start, end) => {
          attribute.value += html.slice(start, end)
        },
        onattribend: (_quote, end) => visit({ type: 'attribute', tag, ...attribute, ...span(attribute.start, end) }),
        ontext: (start, end) => visit({ type: 'text', ...span(start, end) }),
        oncomment: (start, end) => visit({ type: 'comment', ...span(html.lastIndexOf('<', start - 1), end + 1) }),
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
  }
}

/** `html` with NUL for each character of its closed comments and of the text in `tags`. Offsets stay the same. */
export function maskHtml(html: string, tags: string[]): string {
  const scanner = new HtmlScanner()
  let masked = ''
  scanner.scan(html, ({ type, start, typed }) => {
    if (type === 'comment' ? typed.endsWith('-->') : type === 'text' && tags.some((tag) => scanner.open.has(tag)))
      masked += html.slice(masked.length, start) + '\0'.repeat(typed.length)
  })
  return masked + html.slice(masked.length)
}
