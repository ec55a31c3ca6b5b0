import type { Literal, Node, Parent } from 'mdast'
import type { Handlers, State } from 'mdast-util-to-hast'
import { referenceMark } from '../../join/marks.ts'
import { isStatement } from '../../lesson/labels.ts'
import {
  type Block,
  type Formula,
  isClaimed,
  type Placeholder,
  type RawHtml,
  type RawPiece,
} from '../../lesson/nodes.ts'
import { quoteHtml } from '../html.ts'
import { formulaMarkup } from '../math.ts'
import { type Handler, pageOf } from '../page.ts'
import { raw } from '../tree.ts'
import { block } from './block.ts'
import { cell, figurePlace } from './cell.ts'
import { citation, sourceList } from './citation.ts'
import { code, comparison } from './code.ts'
import { inputPlace } from './input.ts'
import { image, link, rawUrl } from './link.ts'
import { captioned, statement } from './numbered.ts'
import { description, footnoteReference, heading, list, listItem, table, tableRow, version, wrapIn } from './prose.ts'
import { reference, referenceLink } from './reference.ts'

const loneReference = /^\s*\\(?:eq)?ref\s*\{[^{}]*\}\s*$/

const formula: Handler<Formula> = (_state, node, page) => {
  const converted = page.convertTex?.(node)
  const markup = converted && formulaMarkup(node, converted, !page.linkless)
  const [label] = !page.linkless && loneReference.test(node.value) ? (converted?.references ?? []) : []
  if (!markup || !label) return markup
  // MathML gives a link no accessible name.
  const link = referenceLink(label, markup, page)
  link.properties.ariaLabel = referenceMark({ label, form: 'name', lang: page.lang })
  return link
}

const directive: Handler<Block> = (state, node, page, parent) =>
  (isStatement(node.name) && !isClaimed(node) ? statement : block)(state, node, page, parent)

const placeholder: Handler<Placeholder> = (_state, node, { quotes, linkless }) => {
  const quote = quotes.get(node)
  return quote && raw(quoteHtml(quote, !linkless), quote.text)
}

/** Its pieces are joined again, since a plugin's parser needs each tag whole. */
const rawHtml: Handler<RawHtml> = (state, node) => {
  const pieces = state.all(node) as Literal[]
  const text = pieces.map(({ data }) => (data as { text: string }).text).join('')
  return { type: 'raw', value: pieces.map(({ value }) => value).join(''), data: { text, authored: true } }
}

const byType: Record<string, Handler<never>> = {
  captioned,
  cell,
  citation,
  code,
  comparison,
  containerDirective: directive,
  defList: wrapIn('dl'),
  defListDescription: description,
  defListTerm: wrapIn('dt'),
  figurePlace,
  footnoteReference,
  heading,
  image,
  imageReference: image,
  inlineMath: formula,
  inputPlace,
  languageMark: (_state, { value }: Literal) => ({ type: 'text', value }),
  link,
  linkReference: link,
  list,
  listItem,
  math: formula,
  paragraph: wrapIn('p'),
  placeholder,
  rawHtml,
  rawPiece: (_state, { value, text }: RawPiece) => raw(value, text),
  rawUrl,
  reference,
  sourceList,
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
      // A plugin's message about an element gets its line and column from this.
      if (result && 'tagName' in result) result.position ??= node.position
      return result
    },
  ]),
)
