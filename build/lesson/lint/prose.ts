import type { Definition, Image, Link, RootContent, Text } from 'mdast'
import type { Formula, Placeholder } from '../nodes.ts'
import { firstPlaceholder, readPlaceholder } from '../placeholders.ts'
import { lineOf, locator, positionAt, sourceOf } from '../places.ts'
import { addError, type Reporter } from '../reporter.ts'
import { refuseInputLine, refuseUnknownBlock } from './blocks.ts'
import { refuseHidingInProse } from './not-hidden.ts'
import { refuseSwallowedByFormula } from './swallowed.ts'

/** Matches `{{ key }}` only at `lastIndex`, and only after the start of a URL. */
const bracesAfterUrl = /(?=\{\{[ \t])(?<=(?:\]\(|:\/\/)[^\s()<>{}[\]`]{0,500}).*?\}\}/y

/** Checks text, formulas, URLs and the names of blocks. */
export function lintProse(nodes: RootContent[], reporter: Reporter): void {
  for (const node of nodes) {
    if (node.type === 'paragraph' || node.type === 'heading') refuseHidingInProse(node, reporter)
    if (node.type === 'text' && node.value.includes('::input')) refuseInputInProse(node, reporter)
    if (node.type === 'containerDirective') refuseUnknownBlock(node, reporter)
    if (node.type === 'math' || node.type === 'inlineMath') lintFormula(node, reporter)
    if (node.type === 'link' || node.type === 'placeholder') refuseCutUrl(node, reporter)
    if (node.type === 'link' || node.type === 'image' || node.type === 'definition') lintUrl(node, reporter)
  }
}

/** `::input[key]` inside a sentence, or a line `::input key`, would be published as it stands. */
function refuseInputInProse(node: Text, reporter: Reporter): void {
  const typed = sourceOf(reporter, node)
  const found = /(?<![\w:\\])::input(?=\[)|^::input(?![\w-])/m.exec(typed)
  if (found)
    refuseInputLine({ position: locator(reporter, node.position?.start, typed)(found.index, found[0]) }, reporter)
}

function lintFormula(node: Formula, reporter: Reporter): void {
  refuseSwallowedByFormula(node, reporter)
  if (!node.unclosed) return
  const [opener, name] = /^\\(?:\[|begin(\{.*?\}))/.exec(sourceOf(reporter, node)) ?? []
  const remedy = opener
    ? `End it with \`${name ? `\\end${name}` : '\\]'}\`, or put it between backticks to show it as text.`
    : 'End it with `$$`, or write `\\$\\$` for two dollar signs.'
  addError(reporter, 'unclosed-formula', node, 'This formula is never closed.', remedy)
}

function lintUrl(node: Link | Image | Definition, reporter: Reporter): void {
  if (!`${node.url} ${node.title}`.includes('{{')) return
  // The AST has lost the backslash of `\{{key}}`, so the source decides.
  const typed = sourceOf(reporter, node)
  const from = node.type === 'definition' ? 0 : Math.max(0, typed.lastIndexOf(']('))
  const locate = locator(reporter, node.position?.start, typed)
  const found = firstPlaceholder(typed.slice(from), (offset, text) => locate(from + offset, text))
  if (!found) return
  refuseIn(node.url.includes(found.value) ? 'a URL' : 'a link’s title, which is an HTML attribute', found, reporter)
}

/** The space in `[text](a/{{ key }})` ends the URL, which leaves a placeholder, or a bare link that ends in `{{`. */
function refuseCutUrl({ type, position }: Link | Placeholder, reporter: Reporter): void {
  if (!position) return
  const { line, column } = type === 'link' ? { ...position.end, column: position.end.column - 2 } : position.start
  bracesAfterUrl.lastIndex = column - 1
  const [value] = bracesAfterUrl.exec(lineOf(reporter, line)) ?? []
  if (value && readPlaceholder(value))
    refuseIn('a URL', { value, position: positionAt(line, column, value.length) }, reporter)
}

function refuseIn(where: string, found: Pick<Placeholder, 'value' | 'position'>, reporter: Reporter): void {
  const remedy = `Show the value in the text instead, or write \`\\${found.value}\` to keep the braces.`
  addError(reporter, 'placeholder-in-url', found, `\`${found.value}\` cannot stand in ${where}.`, remedy)
}
