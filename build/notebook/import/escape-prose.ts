// Keeps prose that was written for Jupyter from meaning something else here. The lesson's parser and lints decide.
import type { Root, RootContent } from 'mdast'
import { fenceInfo, fenceMarker } from '../../lesson/fence-info.ts'
import { maskHtml } from '../../lesson/html/scanner.ts'
import { lintFences } from '../../lesson/lint/code.ts'
import { lintForeign } from '../../lesson/lint/foreign.ts'
import { lintHtml } from '../../lesson/lint/html.ts'
import { lintProse } from '../../lesson/lint/prose.ts'
import { nodesOf, walk } from '../../lesson/nodes.ts'
import { readPlaceholder } from '../../lesson/placeholders.ts'
import { positionAt } from '../../lesson/places.ts'
import type { Reporter } from '../../lesson/reporter.ts'
import type { Code } from '../../shared/codes.ts'
import type { Diagnostic } from '../../shared/diagnostic.ts'
import { fenced } from '../../shared/markdown.ts'
import { lineEnd, spanFinder } from '../offsets.ts'
import { closeHtml } from './close-html.ts'
import type { ImportContext } from './context.ts'
import { parseCell } from './parse-cell.ts'
import { quartoCallouts } from './quarto-callouts.ts'
import { applyEdits, commentedOut, type Edit, foreignTest, joinSegments, type Segment } from './segments.ts'

/** An edit can uncover more, as when a block's opening line becomes text with a placeholder in it. */
const maxRounds = 12
/** What ends each kind of HTML block that a blank line does not end. */
const htmlEndings: [RegExp, string][] = [
  [/^\s*<!--/, '-->'],
  [/^\s*<\?/, '?>'],
  [/^\s*<!\[CDATA\[/, ']]>'],
  [/^\s*<!/, '>'],
  [/^\s*<(\w+).*/s, '</$1>'],
]
/** What opens a formula, as the text that Jupyter shows where nothing closes it. */
const unclosedAsText: Record<string, string> = { $$: '\\$\\$', '\\[': '&#91;' }
/** If no edit removes one of these, it is unclear how much of the cell its author meant to hide, so all is hidden. */
const leaks: Code[] = ['not-hidden', 'comment', 'unclosed-comment', 'swallowed-by-html', 'placeholder-in-attribute']

/** Edits one Markdown cell until it leaves nothing open, and nothing in it runs. */
export async function escapeProse(given: Segment[], context: ImportContext): Promise<Segment[]> {
  let segments = given
  for (let round = 0; round < maxRounds; round++) {
    const source = joinSegments(segments)
    const tree = await parseCell(source)
    if (!tree) break
    const reporter: Reporter = { file: '', source, diagnostics: [] }
    const ending = endingFor(tree.children.at(-1), reporter)
    if (ending) {
      segments = [...segments, { text: `\n${ending}` }]
      continue
    }
    lintFences(tree, {}, reporter)
    lintProse(nodesOf(tree), reporter)
    lintForeign(tree, reporter)
    lintHtml(tree, reporter)
    const isForeign = foreignTest(segments)
    const escapes = [...nodeEdits(tree, source, context), ...diagnosticEdits(tree, reporter)]
    const edits = escapes.filter(({ from }) => isForeign(from))
    if (edits.length === 0) edits.push(...closeHtml(tree, source, isForeign))
    if (edits.length === 0) return withoutLeaks(segments, reporter.diagnostics)
    segments = applyEdits(segments, edits)
  }
  const todos = [{ line: 0, message: 'This Markdown is too intricate to read, so it is shown as typed.' }]
  return [{ text: fenced('text', joinSegments(given)), todos }]
}

function withoutLeaks(segments: Segment[], diagnostics: Diagnostic[]): Segment[] {
  const leak = diagnostics.find(({ code }) => leaks.includes(code))
  if (!leak || !segments.some(({ foreign }) => foreign)) return segments
  const todos = [{ line: 0, message: `${leak.message} The whole cell is left off the page.` }]
  return [{ text: commentedOut(joinSegments(segments)), todos }]
}

/** What closes a fence or an HTML block that the cell leaves open. In a notebook, the end of the cell does. */
function endingFor(last: RootContent | undefined, reporter: Reporter): string | undefined {
  if (last?.type === 'code') return fenceMarker(last, reporter)
  if (last?.type !== 'html') return undefined
  const [pattern, ending = ''] = htmlEndings.find(([opening]) => opening.test(last.value)) ?? []
  return pattern?.exec(last.value)?.[0].replace(pattern, ending)
}

/** Escapes what a lesson would read as its own syntax. */
function nodeEdits(tree: Root, source: string, { isMeant, leavesMath }: ImportContext): Edit[] {
  const spanOf = spanFinder(source)
  const edits: Edit[] = []
  const replace = (from: number, length: number, text: string): unknown => edits.push({ from, to: from + length, text })
  const callouts = quartoCallouts(tree)
  let hasComment = false

  /** Replaces the first brace of each placeholder in `typed`, which starts at `from`. */
  function replaceBraces(typed: string, from: number, text: string): void {
    for (const { 0: braces, index } of typed.matchAll(/(?<!\\)\{\{[^{}\n]*\}\}/g)) {
      const key = readPlaceholder(braces)?.key
      if (key && !isMeant(key)) replace(from + index, 1, text)
    }
  }

  function visit(node: RootContent): void {
    const { from, to } = spanOf(node)
    const typed = source.slice(from, to)
    if (node.type === 'placeholder' ? !isMeant(node.key) : node.type === 'reference') replace(from, 0, '\\')
    else if (node.type === 'blockFence') {
      if (!callouts.has(node)) replace(source.indexOf(':', from), 0, '\\')
    } else if (node.type === 'html') {
      // In Jupyter's HTML a backslash escapes nothing, and is shown.
      replaceBraces(maskHtml(typed, ['script', 'style']).replaceAll('\\{', ' {'), from, '&#123;')
    } else if (node.type === 'code') {
      const { isCell, verdict } = fenceInfo(node)
      if (isCell && !verdict) edits.push(asVerbatim(source, from, 'ts'))
    } else if (node.type === 'math' || node.type === 'inlineMath') {
      if (node.unclosed) replace(from, 2, unclosedAsText[typed.slice(0, 2)] ?? `\\${typed.slice(0, 2)}`)
      else if (!leavesMath) replaceBraces(typed, from, '{ ')
    } else if (node.type === 'link' || node.type === 'image' || node.type === 'definition') {
      const isBare = node.type === 'link' && !typed.startsWith('[')
      const url = Math.max(0, typed.lastIndexOf(']('))
      replaceBraces(typed.slice(url), from + url, isBare ? '%7B' : '&#123;')
      if (isBare && typed.endsWith('{{')) replace(to - 2, 1, '%7B')
    }
    hasComment ||= node.type === 'html' && node.value.includes('<!--')
    // A `-->` would be taken for the end of a comment in a cell above.
    if (!hasComment && (node.type === 'text' || node.type === 'html'))
      for (const { index } of typed.matchAll(/(?<=--)>(?=[ \t]*$)/gm)) replace(from + index, 1, '&gt;')
    if (node.type === 'image' || node.type === 'imageReference')
      for (const each of node.data?.alt ?? []) walk(each, visit)
  }
  walk(tree, visit)
  return edits
}

/** Fixes the errors that have one sure fix. */
function diagnosticEdits(tree: Root, { source, diagnostics }: Reporter): Edit[] {
  const spanOf = spanFinder(source)
  const literals = nodesOf(tree).filter(({ type }) => type === 'code' || type === 'html')
  return diagnostics.flatMap(({ code, place }): Edit | [] => {
    const { from } = spanOf({ position: positionAt(place?.line ?? 1, place?.column ?? 1, 0) })
    const node = literals.findLast((each) => spanOf(each).from <= from)
    if (code === 'input-line') return { from, to: from, text: '\\' }
    if (code === 'swallowed-cell') return asVerbatim(source, from, 'ts')
    if (code === 'fence-not-hidden' && node?.type === 'code' && !fenceInfo(node).isCell)
      return asVerbatim(source, from, fenceInfo(node).language || 'text')
    if (code === 'swallowed-by-html') {
      const at = from + source.slice(from).search(/[`~:]/)
      return { from: at, to: at + 1, text: `&#${source.charCodeAt(at)};` }
    }
    if (code !== 'unclosed-comment' || !node) return []
    const comment = source.slice(from, spanOf(node).to).trimEnd()
    return { from, to: from + comment.length, text: `${comment} -->` }
  })
}

/** Rewrites a fence's info string. `{.ts}` is highlighted as TypeScript, and is no cell. */
function asVerbatim(source: string, from: number, language: string): Edit {
  const to = lineEnd(source, from)
  return { from, to, text: source.slice(from, to).replace(/(`+|~+).*/, `$1{.${language}}`) }
}
