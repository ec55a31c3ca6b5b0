// Theorems, and the pictures and tables that have a caption in Markdown.
import type { Element, ElementContent } from 'hast'
import type { RootContent } from 'mdast'
import type { State } from 'mdast-util-to-hast'
import type { Numbered, PageOutput } from '../../join/joined.ts'
import { nameKey, numberedName } from '../../join/references.ts'
import { type Block, bodyOf, type Captioned, labelOf } from '../../lesson/nodes.ts'
import type { StringKey } from '../../strings/strings.ts'
import { interfaceHtml } from '../../strings/variants.ts'
import { all, type Handler, type Page, say } from '../page.ts'
import { element, phraseText, raw, unlisted } from '../tree.ts'

/** "Theorem 2.1", which follows the reader's choice of language. */
export function numberName(numbered: Numbered, { lesson, words }: Page): ElementContent {
  const html = interfaceHtml(lesson.settings, nameKey(numbered.kind), { n: numbered.number })
  return raw(html, ` ${numberedName(numbered, words)} `)
}

/** What stands before a caption, if its figure or table has a number. */
export function numberLabel(thing: RootContent | PageOutput, page: Page): (ElementContent | string)[] {
  const numbered = page.numbered.get(thing)
  return numbered ? [unlisted(element('b', {}, [numberName(numbered, page), '.'])), ' '] : []
}

/** The space before a translation would stand inside the brackets when it is shown alone. */
function unspaced(title: ElementContent[]): ElementContent[] {
  return title.filter((node, at) => node.type !== 'text' || !title[at + 1]?.data?.translation)
}

export const statement: Handler<Block> = (state, node, page) => {
  const numbered = page.numbered.get(node)
  const label = labelOf(node)
  const name = element('b', {}, [numbered ? numberName(numbered, page) : say(page, node.name as StringKey)])
  const title = label ? [' ', element('span', {}, unspaced(all(state, label)))] : []
  const id = numbered?.id ?? page.ids.get(node)
  return element('div', { className: ['statement', node.name], id }, [
    element('p', { className: ['title'] }, [name, ...title]),
    ...all(state, bodyOf(node)),
  ])
}

export const captioned: Handler<Captioned> = (state, node, page) => {
  const numbered = page.numbered.get(node)
  const text = all(state, labelOf(node) ?? [])
  const caption = [...numberLabel(node, page), ...text]
  const body = bodyOf(node)
  const table = body.length === 1 && body[0]?.type === 'table' && node.kind === 'table' ? body[0] : undefined
  if (table) return withCaption(state, table, element('caption', {}, caption), numbered?.id)

  const content = all(state, body)
  const [only] = content
  if (only?.type === 'element' && only.tagName === 'img') only.properties.alt ||= phraseText(text)
  const figcaption = element('figcaption', {}, caption)
  const children = node.kind === 'table' ? [figcaption, ...content] : [...content, figcaption]
  return element('figure', { className: ['captioned'], id: numbered?.id }, children)
}

function withCaption(state: State, table: RootContent, caption: Element, id: string | undefined): Element {
  const scroller = state.one(table, undefined) as Element
  scroller.properties.id = id
  ;(scroller.children[0] as Element).children.unshift(caption)
  return scroller
}
