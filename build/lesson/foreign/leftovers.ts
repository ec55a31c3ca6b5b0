// What is read once plugins have had their turn: markup that CommonMark takes for a quote, a fence or plain text.
import type { Code, Parent, Root, RootContent } from 'mdast'
import { leadingAttributes } from '../attributes.ts'
import { hidingAttribute } from '../hiding/attributes.ts'
import { lintForeign } from '../lint/foreign.ts'
import { walk } from '../nodes.ts'
import type { Reporter } from '../reporter.ts'
import { respell, respellEnds } from '../respellings.ts'
import { readCalloutQuotes } from './callout-quotes.ts'
import { anchorNode, htmlNode } from './tags.ts'

const takesAttributes = ['link', 'linkReference', 'inlineCode']
const otherFormats = /^\{=(?:latex|tex|beamer|typst|openxml|docx|pptx)\}$/

/** Reads what has a meaning here, and reports the rest. */
export function readLeftovers(tree: Root, reporter: Reporter): void {
  readCalloutQuotes(tree, reporter)
  walk(tree, (node) => {
    if (!('children' in node)) return
    const parent: Parent = node
    parent.children = parent.children.flatMap((child, index, siblings) =>
      child.type === 'code' ? readRaw(child, tree, reporter) : readBraces(child, siblings[index - 1], tree, reporter),
    )
  })
  lintForeign(tree, reporter)
}

/** Pandoc's raw output: HTML is published, and what is for print or for Word is not. */
function readRaw(node: Code, tree: Root, { source }: Reporter): RootContent[] {
  const { lang, position, data } = node
  if (!lang || !position || data?.hName) return [node]
  const [from = 0, to = 0] = [position.start.offset, position.end.offset]
  if (otherFormats.test(lang)) {
    respell(tree, [from, to, '<!-- -->'])
    return []
  }
  if (!/^\{=html5?\}$/.test(lang)) return [node]
  respellEnds(tree, source, node, '')
  const start = { line: position.start.line + 1, column: 1, offset: source.indexOf('\n', from) + 1 }
  return node.value ? [htmlNode(node.value, { start, end: position.end })] : []
}

/** Of the attributes after a link or a piece of code, as in `[a](b){target="_blank"}`, only an id has a meaning here. */
function readBraces(
  node: RootContent,
  before: RootContent | undefined,
  tree: Root,
  { source }: Reporter,
): RootContent[] {
  const from = before?.position?.end.offset
  if (node.type !== 'text' || from === undefined || !takesAttributes.includes(before?.type ?? '')) return [node]
  const { attributes = {}, length = 0 } = leadingAttributes(source.slice(from, node.position?.end.offset)) ?? {}
  if (!node.value.startsWith('{') || !Object.values(attributes).some(Boolean) || hidingAttribute(attributes))
    return [node]
  respell(tree, [from, from + length, ''])
  node.value = node.value.slice(node.value.indexOf('}') + 1)
  return attributes.id ? [anchorNode(attributes.id, node.position), node] : [node]
}
