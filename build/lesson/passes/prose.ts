import type { Definition, Image, Link, Root } from 'mdast'
import { isLoneComment, mayHaveComments } from '../lint/comments.ts'
import { refuseHidingInProse } from '../lint/hiding-prose.ts'
import { refuseCellInFormula } from '../lint/stray-cells.ts'
import { type Formula, type Placeholder, walk } from '../nodes.ts'
import { firstPlaceholder, readPlaceholder, splitPlaceholders } from '../placeholders.ts'
import { lineOf, locator, positionAt } from '../places.ts'
import { addError, type Reading } from '../reading.ts'
import { checkDirective } from './directives.ts'

/** A common way to mark a link's target. HTML ignores the slash, and would leave the element open. */
const selfClosedAnchor = /^(<a (?:name|id)=(?:"[^"]*"|'[^']*')) ?\/>$/i

/** The last pass, over the tree as plugins left it: it finds placeholders in math and HTML, and refuses what is unknown. */
export async function readProse(tree: Root, reading: Reading): Promise<void> {
  const html: string[] = []
  refuseBrokenUrls(tree, reading)
  walk(tree, (node) => {
    if (node.type === 'html') {
      node.value = node.value.replace(selfClosedAnchor, '$1></a>')
      html.push(node.value)
    } else if (node.type === 'math' || node.type === 'inlineMath') readFormula(node, reading)
    else if (node.type === 'link' || node.type === 'image' || node.type === 'definition') checkUrl(node, reading)
    else if (node.type === 'containerDirective') checkDirective(node, reading)
    else if (node.type === 'paragraph' || node.type === 'heading') refuseHidingInProse(node, reading)
  })
  // A lone comment or `<br>`, which is all the HTML that most lessons have, needs no HTML parser.
  if (html.some((value) => !isLoneComment(value) && !/^<br ?\/?>$/.test(value)))
    (await import('../lint/html-faults.ts')).checkHtmlNesting(tree, reading)
  if (html.length > 0 || mayHaveComments(reading.source))
    new (await import('./raw-html.ts')).RawHtmlReader(reading).readAll(tree)
}

function readFormula(node: Formula, reading: Reading): void {
  refuseCellInFormula(node, reading)
  if (node.unclosed)
    addError(
      reading,
      'formula',
      node,
      'This formula is never closed.',
      'End it with `$$`, or write `\\$\\$` for two dollar signs.',
    )
  node.parts = node.unclosed
    ? []
    : splitPlaceholders(node.value, locator(reading, node.position?.start, node.value), true)
}

function checkUrl(node: Link | Image | Definition, reading: Reading): void {
  if (!node.position || !`${node.url} ${node.title}`.includes('{{')) return
  const typed = reading.source.slice(node.position.start.offset, node.position.end.offset)
  // The tree has lost the backslash of `\{{key}}`, so the source decides.
  const from = node.type === 'definition' ? 0 : Math.max(0, typed.lastIndexOf(']('))
  const locate = locator(reading, node.position.start, typed)
  const found = firstPlaceholder(typed.slice(from), (offset, text) => locate(from + offset, text))
  if (!found) return
  const where = node.url.includes(found.value) ? 'a URL' : 'a link’s title, which is an HTML attribute'
  refuseIn(where, found, reading)
}

/** The spaces in `[text](a/{{ key }})` end its URL, so Markdown sees no link there, or a part of one. */
function refuseBrokenUrls(tree: Root, reading: Reading): void {
  const found = [...reading.source.matchAll(/(?:\]\(|:\/\/)[^\s()<>{}[\]`]{0,500}(?=\{\{[ \t])/g)]
  if (found.length === 0) return
  const starts = new Set(found.map((match) => match.index + match[0].length))
  walk(tree, ({ type, position }) => {
    const start = type === 'link' ? (position?.end.offset ?? 0) - 2 : type === 'placeholder' && position?.start.offset
    if (!start || !position || !starts.has(start)) return
    const { line, column } = type === 'link' ? { ...position.end, column: position.end.column - 2 } : position.start
    const typed = /^.*?\}\}/.exec(lineOf(reading, line).slice(column - 1))?.[0] ?? ''
    if (readPlaceholder(typed))
      refuseIn('a URL', { value: typed, position: positionAt(line, column, typed.length) }, reading)
  })
}

function refuseIn(where: string, found: Pick<Placeholder, 'value' | 'position'>, reading: Reading): void {
  const remedy = `Show the value in the text instead, or write \`\\${found.value}\` to keep the braces.`
  addError(reading, 'placeholder', found, `\`${found.value}\` cannot stand in ${where}.`, remedy)
}
