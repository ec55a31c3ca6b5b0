import type { Element, ElementContent } from 'hast'
import type { FootnoteReference, Heading, List, ListItem, Parent, Parents, Table, TableRow } from 'mdast'
import { defaultHandlers, type State } from 'mdast-util-to-hast'
import { escapeHtml } from '../../shared/escape.ts'
import { direction } from '../../strings/direction.ts'
import { strings } from '../../strings/strings.ts'
import { interfaceHtml } from '../../strings/variants.ts'
import { type Handler, type Page, within } from '../page.ts'
import { element, raw } from '../tree.ts'

/** Renders a node that may be an original or a translation, and marks it so that CSS can show either or both. */
function inItsLanguage(state: State, node: Parent, page: Page, render: () => Element): Element {
  const { translation: lang, translated } = node.data ?? {}
  const result = lang ? within(state, { ...page, lang, words: strings(page.lesson.settings, lang) }, render) : render()
  if (translated) result.properties.dataTranslated = translated.join(' ')
  if (!lang) return result
  const dir = direction(lang) === direction(page.lesson.settings.lang) ? undefined : direction(lang)
  const className = [result.properties.className ?? [], 'translation'].flat() as string[]
  Object.assign(result.properties, { className, lang, dir })
  result.data = { ...result.data, translation: lang }
  return result
}

/** A handler that puts a node's children in an element. */
export function wrapIn(tagName: string): Handler<Parents> {
  return (state, node, page) =>
    inItsLanguage(state, node, page, () => state.applyData(node, element(tagName, {}, state.all(node))))
}

export const version: Handler<Parents> = (state, node, page, parent) => {
  const span = wrapIn('span')(state, node, page) as Element
  return parent?.children[0] === node ? span : [{ type: 'text', value: ' ' }, span]
}

export const heading: Handler<Heading> = (state, node, page) => {
  const result = state.applyData(node, element(`h${node.depth}`, {}, state.all(node)))
  // This replaces an id in `hProperties`, which may be a duplicate.
  result.properties.id = page.ids.get(node)
  return result
}

export const description: Handler<Parents> = (state, node, page) =>
  inItsLanguage(state, node, page, () => {
    const children = state.all(node)
    const [only] = children
    const isBare = children.length === 1 && only?.type === 'element' && only.tagName === 'p' && !only.data?.translation
    return element('dd', {}, isBare ? only.children : children)
  })

export const list: Handler<List> = (state, node) => {
  // The default handler scans the whole list for each item, which is quadratic, unless the list says whether it is loose.
  const loose = node.spread || node.children.some((item) => item.spread ?? item.children.length > 1)
  const parent: List = { ...node, spread: loose, children: [] }
  const items = node.children.flatMap((item): ElementContent | ElementContent[] => state.one(item, parent) ?? [])
  const isTasks = node.children.some(({ checked }) => typeof checked === 'boolean')
  const className = node.data?.codeNotes ? ['code-notes'] : isTasks ? ['tasks'] : undefined
  const start = node.ordered && node.start !== 1 ? (node.start ?? undefined) : undefined
  return state.applyData(node, element(node.ordered ? 'ol' : 'ul', { className, start }, items))
}

export const listItem: Handler<ListItem> = (state, node, page, parent) =>
  inItsLanguage(state, node, page, () => {
    const item = defaultHandlers.listItem(state, node, parent as List)
    if (typeof node.checked !== 'boolean') return item
    const first = item.children.find((child) => child.type === 'element')
    const holder = first?.tagName === 'p' ? first : item
    const at = holder.children.findIndex((child) => child.type === 'element')
    holder.children[at] = taskBox(node.checked, page, node.data?.translation)
    return item
  })

function taskBox(isDone: boolean, { lesson: { settings } }: Page, translation?: string): ElementContent {
  const languages = translation ? { ...settings, lang: translation, languages: [translation] } : settings
  const box = (label: string): string =>
    `<input type="checkbox"${isDone ? ' checked' : ''} disabled aria-label="${escapeHtml(label)}">`
  return raw(interfaceHtml(languages, isDone ? 'taskDone' : 'taskOpen', {}, box), '')
}

export const table: Handler<Table> = (state, node) =>
  element('div', { className: ['table'], tabIndex: 0 }, [defaultHandlers.table(state, node)])

/** To learn whether a row is the first, the default handler calls `indexOf` on all rows, which is quadratic. */
export const tableRow: Handler<TableRow> = (state, node, _page, parent) =>
  defaultHandlers.tableRow(state, node, parent && ({ ...parent, children: parent.children.slice(0, 1) } as Table))

/** It gets its number and its link when the footnotes are placed. */
export const footnoteReference: Handler<FootnoteReference> = (_state, node, { footnotes }) => ({
  ...element('sup', {}),
  data: { unlisted: true, footnote: footnotes.get(node) },
})
