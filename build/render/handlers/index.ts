import type { Link, Literal, Node, Parent } from 'mdast'
import type { Handlers, State } from 'mdast-util-to-hast'
import type { Formula, Placeholder, RawHtml, RawPiece } from '../../lesson/nodes.ts'
import { type Handler, pageOf } from '../page.ts'
import { raw } from '../tree.ts'
import { block } from './block.ts'
import { cell, figurePlace } from './cell.ts'
import { code, comparison } from './code.ts'
import { figureReference, image, link, rawUrl } from './link.ts'
import { description, footnoteReference, heading, list, listItem, table, tableRow, version, wrapIn } from './prose.ts'

const formula: Handler<Formula> = (_state, node, page) => page.typeset?.(node, !page.linkless)

const placeholder: Handler<Placeholder> = (_state, node, page) => {
  const { html, text } = page.values.fill(node, !page.linkless)
  return raw(html, text)
}

/** Its pieces are joined again, since a plugin's parser needs each tag whole. */
const rawHtml: Handler<RawHtml> = (state, node) => {
  const pieces = state.all(node) as Literal[]
  const text = pieces.map(({ data }) => (data as { text: string }).text).join('')
  return { type: 'raw', value: pieces.map(({ value }) => value).join(''), data: { text, authored: true } }
}

const inlineLink: Handler<Link> = (state, node, page) => {
  const id = node.data?.heading && page.survey.headingIds.get(node.data.heading)
  return link(state, id ? { ...node, url: `#${id}` } : node, page)
}

const byType: Record<string, Handler<never>> = {
  cell,
  code,
  comparison,
  containerDirective: block,
  defList: wrapIn('dl'),
  defListDescription: description,
  defListTerm: wrapIn('dt'),
  figurePlace,
  figureReference,
  footnoteReference,
  heading,
  image,
  imageReference: image,
  inlineMath: formula,
  languageMark: (_state, { value }: Literal) => ({ type: 'text', value }),
  link: inlineLink,
  linkReference: link,
  list,
  listItem,
  math: formula,
  paragraph: wrapIn('p'),
  placeholder,
  rawHtml,
  rawPiece: (_state, { value, text }: RawPiece) => raw(value, text),
  rawUrl,
  table,
  tableRow,
  version,
}

/** The handlers in the form that remark-rehype calls. */
export const handlers: Handlers = Object.fromEntries(
  Object.entries(byType).map(([type, handle]) => [
    type,
    (state: State, node: Node, parent: Parent | undefined) => {
      const result = handle(state, node as never, pageOf(state), parent)
      // A plugin's message about an element takes its place from this.
      if (result && 'tagName' in result) result.position ??= node.position
      return result
    },
  ]),
)
