// One rule, judged by parse5 as a browser would: raw HTML must be complete within the container where it starts.
import type { Html, Parent } from 'mdast'
import { html, Token } from 'parse5'
import type { Position } from '../nodes.ts'
import { type Locate, locator, type Source } from '../places.ts'
import { htmlOutlines, type Outline } from './outline.ts'
import { type ElementId, type Step, traceHtml } from './trace.ts'

interface Markup {
  node: Html
  /** Where it stands in the node's value. */
  offset: number
  typed: string
  /** In lower case. */
  name: string
  phrase?: Parent
  container: Parent
}

export interface Misnesting extends Markup {
  /**
   * - `unclosed`: it is still open where its container ends.
   * - `swallowing`: the parser reads no tags after it, as in a `<textarea>`.
   * - `unfinished`: it has no `>`.
   * - `stray`: it closes nothing of the author's, or would end an element of ours.
   * - `ignored`: a browser shows nothing for it, as for `<body>` or `<string>`.
   * - `harmless`: it is unclosed or stray, which matters only if it was meant as text.
   */
  kind: 'unclosed' | 'swallowing' | 'unfinished' | 'stray' | 'ignored' | 'harmless'
}

interface StartTag extends Markup {
  token: Token.TagToken
  endedBy?: 'its end tag' | 'other HTML' | 'Markdown'
}

const tableParts = 'caption colgroup thead tbody tfoot tr td th'.split(' ')
const mayOmitEndTag = [...'p li dt dd rb rp rt rtc option optgroup'.split(' '), ...tableParts]

export function findMisnesting(tree: Parent, source: Source): (Misnesting & { position: Position })[] {
  const found = [...htmlOutlines(tree)].flatMap(checkOutline)
  const nodeStart = ({ node }: Markup): number => node.position?.start.offset ?? 0
  let locate: Locate
  return found
    .sort((a, b) => nodeStart(a) - nodeStart(b) || a.offset - b.offset)
    .map((each, index) => {
      const { node, offset, typed } = each
      if (node !== found[index - 1]?.node) locate = locator(source, node.position?.start, node.value)
      return { ...each, position: locate(offset, typed.split('\n', 1)[0] as string) }
    })
}

function checkOutline({ container, pieces }: Outline): Misnesting[] {
  const { steps, elements, opened, stillOpen } = traceHtml(pieces.map((piece) => piece.html).join(''))
  const found: Misnesting[] = []
  const tags = new Map<ElementId, StartTag>()
  /** Our own elements, such as the table cell around the author's HTML. A paragraph can be ended without harm. */
  const ours = new Set<ElementId>()
  /** By name, the start tags that no end tag has matched yet. */
  const unmatched = new Map<string, StartTag[]>()

  let [start, next] = [0, 0]
  /** What is to blame if the parser does not see the next tag of ours. */
  let suspect: Misnesting | undefined
  for (const { html: text, node, phrase } of pieces) {
    const first = next
    let read = 0
    // A tag that ends in a later piece has swallowed one of ours, so no step after it is consumed.
    for (let step = steps[next]; step && isWithin(step, start, text.length); step = steps[++next]) {
      const offset = locationOf(step).startOffset - start
      read = locationOf(step).endOffset - start
      const markup = node && { node, offset, typed: text.slice(offset, read), name: nameOf(step), phrase, container }
      follow(step, markup)
      suspect = markup && opensRawText(step) ? { ...markup, kind: 'swallowing' } : undefined
    }
    const rest = node && /<(?:!--|[/!?]?[^\s<>]+)/.exec(text.slice(read))
    if (rest && /^<[/!?a-z]/i.test(rest[0]))
      suspect ??= { kind: 'unfinished', node, offset: read + rest.index, typed: rest[0], name: '', phrase, container }
    // A comment that is never closed is reported by `lint/swallowed.ts`.
    if (!node && text.startsWith('<') && next === first)
      return suspect && suspect.typed !== '<!--' ? [...found, suspect] : found
    start += text.length
  }
  for (const tag of tags.values()) report(tag, judge(tag))
  return found

  function report(markup: Markup, kind: Misnesting['kind'] | undefined): void {
    if (kind) found.push({ ...markup, kind })
  }

  /** Records what one tag opens or ends. `markup` is set if the tag is the author's. */
  function follow({ token, ended }: Step, markup: Markup | undefined): void {
    const endedTags = ended.map(({ attrs }) => tags.get(attrs))
    for (const tag of endedTags)
      if (tag && tag.endedBy !== 'its end tag') tag.endedBy = markup ? 'other HTML' : 'Markdown'
    if (!markup) {
      if (token.type === Token.TokenType.START_TAG && token.tagName !== 'p') ours.add(token.attrs)
      return
    }
    if (ended.some(({ attrs }) => ours.has(attrs))) report(markup, 'stray')
    else if (token.type === Token.TokenType.START_TAG) {
      const tag = { ...markup, token }
      tags.set(token.attrs, tag)
      unmatchedNamed(tag.name).push(tag)
    } else if (token.type === Token.TokenType.END_TAG) {
      // Any heading's end tag closes any heading.
      const own = html.NUMBERED_HEADERS.has(token.tagID)
        ? endedTags.at(-1)
        : endedTags.findLast((tag) => tag?.name === markup.name)
      if (own) own.endedBy = 'its end tag'
      else report(markup, judgeStray(token, markup))
    } else if (!/^<(?:!--|\?xml\b|!doctype svg\b)/i.test(markup.typed)) report(markup, 'ignored')
  }

  function unmatchedNamed(name: string): StartTag[] {
    const named = unmatched.get(name) ?? []
    unmatched.set(name, named)
    while (named.at(-1)?.endedBy === 'its end tag') named.pop()
    return named
  }

  /** The page is built of what HTML calls special elements, so only their end tags can close a part of it. */
  function judgeStray({ tagID }: Token.TagToken, { name, phrase }: Markup): Misnesting['kind'] | undefined {
    const start = unmatchedNamed(name).pop()
    const isEmpty = name === 'br' || (start && !opened.has(start.token.attrs))
    if (isEmpty && (!start || elements.has(start.token.attrs))) return undefined
    const isHarmless =
      name === 'p' || name === 'noscript' || (tableParts.includes(name) && container.type !== 'tableCell')
    if (!isHarmless && html.SPECIAL_ELEMENTS[html.NS.HTML].has(tagID)) return 'stray'
    if (start?.endedBy === 'other HTML') start.endedBy = 'its end tag'
    return start || (name === 'p' && !phrase) ? undefined : 'harmless'
  }

  function judge({ token, name, endedBy, phrase }: StartTag): Misnesting['kind'] | undefined {
    const element = elements.get(token.attrs)
    const isHtml = element?.namespaceURI === html.NS.HTML
    if (!element || (name === 'title' && isHtml)) return 'ignored'
    const { parentNode } = element
    const parent = parentNode && 'attrs' in parentNode ? tags.get(parentNode.attrs) : undefined
    // A new item ends the one that is open, even from inside a block's `div`.
    const isInList = parent && (name !== 'li' || ['ul', 'ol', 'menu'].includes(parent.name))
    if (['li', 'dt', 'dd'].includes(name) && !isInList && container.type === 'containerDirective') return 'stray'
    if (endedBy === 'its end tag') return undefined
    // Words in angle brackets have no values: `Array<string>`, `a<b and c>d`.
    const mayBeText = token.attrs.every(({ value }) => !value)
    if (mayBeText && isHtml && token.tagID === html.TAG_ID.UNKNOWN) return 'ignored'
    // The outline's `<table>` for a block has ended the author's table, but the real block may not.
    if (stillOpen.has(token.attrs) || (name === 'table' && endedBy === 'Markdown')) return 'unclosed'
    const isEmpty = !opened.has(token.attrs)
    if (!isEmpty && !mayOmitEndTag.includes(name)) return 'harmless'
    // "The <img> tag" is valid HTML, but hardly what its author meant. In a table's cell, `<p>` stands for a new line.
    const isWord = isEmpty ? isHtml && !name.endsWith('br') : endedBy === 'Markdown' && phrase?.type !== 'tableCell'
    return phrase && mayBeText && isWord && !parent ? 'harmless' : undefined
  }
}

const locationOf = ({ token }: Step): Token.Location => token.location as Token.Location
const isWithin = (step: Step, start: number, length: number): boolean =>
  locationOf(step).startOffset >= start && locationOf(step).endOffset <= start + length
const nameOf = ({ token }: Step): string => ('tagName' in token ? token.tagName.toLowerCase() : '')

function opensRawText(step: Step): boolean {
  const name = step.token.type === Token.TokenType.START_TAG ? nameOf(step) : ''
  return name === 'textarea' || name === 'title' || html.hasUnescapedText(name, false)
}
