// Keeps prose that was written for Jupyter from meaning something else here. The lesson's own parser is the judge.
import type { Code, Root, RootContent } from 'mdast'
import { fenceInfo } from '../../lesson/fence-info.ts'
import { refuseHidingInProse } from '../../lesson/lint/hiding-prose.ts'
import { hidesInVain, refuseCellInCode, refuseCellInFormula } from '../../lesson/lint/stray-cells.ts'
import { walk } from '../../lesson/nodes.ts'
import { RawHtmlReader, swallowedFences } from '../../lesson/passes/raw-html.ts'
import { splitPlaceholders } from '../../lesson/placeholders.ts'
import type { Reading } from '../../lesson/reading.ts'
import { TooComplex } from '../../lesson/syntax/limits.ts'
import { processorFor } from '../../lesson/syntax/processor.ts'
import { fenced } from '../markdown.ts'
import { lineEnd, type Span, spanFinder } from '../offsets.ts'
import { type Edit, edited, foreignTest, joined, type Segment } from './draft.ts'
import { commentedOut } from './fenced-cell.ts'
import { htmlEdits } from './loose-html.ts'

/** An edit can uncover more, as when a block's opening line becomes text with a placeholder in it. */
const mostRounds = 12
/** Stands for the cell below, which nothing above may swallow. */
const sentinel = '\n\n***'
const htmlEndings: [RegExp, string][] = [
  [/^\s*<!--/, '-->'],
  [/^\s*<\?/, '?>'],
  [/^\s*<!\[CDATA\[/, ']]>'],
  [/^\s*<!/, '>'],
  [/^\s*<(\w+).*/s, '</$1>'],
]

export interface Defusing {
  /** Whether `{{key}}` is meant as a placeholder. */
  isMeant(key: string): boolean
  /** Whether math may hold `{{key}}` as it is, since no cell records anything that it could be taken for. */
  sparesMath: boolean
}

/** One Markdown cell, closed in itself and with nothing in it that runs. */
export async function defuse(given: Segment[], defusing: Defusing): Promise<Segment[]> {
  let segments = given
  try {
    for (let round = 0; round < mostRounds; round++) {
      const source = joined(segments)
      const tree = (await processorFor(source + sentinel, [])).parse(source + sentinel) as Root
      const ending = endingFor(tree.children.at(-1), source)
      const isForeign = foreignTest(segments)
      const edits = editsFor(tree, source, defusing).filter(({ from }) => isForeign(from))
      if (edits.length === 0) edits.push(...htmlEdits(tree, source, isForeign))
      if (ending) segments = [...segments, { text: `\n${ending}` }]
      else if (edits.length > 0) segments = edited(segments, edits)
      else return withoutLeaks(segments, tree, source)
    }
  } catch (thrown) {
    if (!(thrown instanceof TooComplex)) throw thrown
  }
  const remarks = [{ line: 0, message: 'This Markdown is too intricate to read, so it is shown as typed.' }]
  return [{ text: fenced('text', joined(given)), remarks }]
}

/** Where it is unclear how much of a cell its author meant to hide, all of it is hidden. */
function withoutLeaks(segments: Segment[], tree: Root, source: string): Segment[] {
  if (!segments.some(({ foreign }) => foreign)) return segments
  const reading: Reading = { file: '', source, diagnostics: [] }
  walk(tree, (node) => {
    if (node.type === 'paragraph' || node.type === 'heading') refuseHidingInProse(node, reading)
  })
  new RawHtmlReader(reading).readAll(tree)
  const [first] = reading.diagnostics
  if (!first) return segments
  return [
    {
      text: commentedOut(source),
      remarks: [{ line: 0, message: `${first.message} The whole cell is left off the page.` }],
    },
  ]
}

/** A notebook ends whatever a cell leaves open. */
function endingFor(last: RootContent | undefined, source: string): string | undefined {
  if (last?.type === 'code') return /`+|~+/.exec(source.slice(last.position?.start.offset))?.[0]
  if (last?.type !== 'html') return undefined
  const [pattern, ending = ''] = htmlEndings.find(([opening]) => opening.test(last.value)) ?? []
  return pattern?.exec(last.value)?.[0].replace(pattern, ending)
}

function editsFor(tree: Root, source: string, { isMeant, sparesMath }: Defusing): Edit[] {
  const spanOf = spanFinder(source)
  const edits: Edit[] = []
  const strays: Reading = { file: '', source, diagnostics: [] }
  let hasComment = false
  const escapeAt = (from: number): number => edits.push({ from, to: from, text: '\\' })
  function replaceBraces({ from, to }: Span, text: string): void {
    for (const { 0: typed, index } of source.slice(from, to).matchAll(/(?<!\\)\{\{[^{}\n]*\}\}/g)) {
      const found = splitPlaceholders(typed).find((part) => typeof part !== 'string')
      if (found && !isMeant(found.key)) edits.push({ from: from + index, to: from + index + 1, text })
    }
  }

  function visit(node: RootContent): void {
    const span = spanOf(node)
    const { from, to } = span
    if (node.type === 'code') refuseCellInCode(node, strays)
    else if (node.type === 'math' || node.type === 'inlineMath') refuseCellInFormula(node, strays)
    if (node.type === 'placeholder' ? !isMeant(node.key) : node.type === 'figureReference') escapeAt(from)
    else if (node.type === 'blockFence') escapeAt(source.indexOf(':', from))
    else if (node.type === 'code') edits.push(...shownOnly(node, source, from))
    else if (node.type === 'math' || node.type === 'inlineMath') {
      if (node.unclosed) edits.push({ from, to: from + 2, text: '\\$\\$' })
      else if (!sparesMath) replaceBraces(span, '{ ')
    } else if (node.type === 'link' || node.type === 'image' || node.type === 'definition') {
      const typed = source.slice(from, to)
      const isBare = node.type === 'link' && !typed.startsWith('[')
      replaceBraces({ from: from + Math.max(0, typed.lastIndexOf('](')), to }, isBare ? '%7B' : '&#123;')
      if (isBare && typed.endsWith('{{')) edits.push({ from: to - 2, to: to - 1, text: '%7B' })
    } else if (node.type === 'html') {
      const html = source.slice(from, to)
      for (const { 0: text, index } of html.matchAll(
        /<(script|style)\b.*?(?:<\/\1|$)|<!(?=--).*?(?:-->|$)|\{\{[^{}\n]*\}\}/gis,
      )) {
        if (text.startsWith('{')) replaceBraces({ from: from + index, to: from + index + text.length }, '&#123;')
      }
      for (const { 0: line, index } of swallowedFences(html)) {
        const at = from + index + line.search(/[`~:]/)
        if (line.startsWith('<'))
          edits.push({ from: from + index, to: from + index + line.trimEnd().length, text: `${line.trimEnd()} -->` })
        else edits.push({ from: at, to: at + 1, text: `&#${source.charCodeAt(at)};` })
      }
    }
    hasComment ||= node.type === 'html' && node.value.includes('<!--')
    // A `-->` would be taken for the end of a comment in a cell above.
    if (!hasComment && (node.type === 'text' || node.type === 'html')) {
      for (const { index } of source.slice(from, to).matchAll(/(?<=--)>(?=[ \t]*$)/gm))
        edits.push({ from: from + index, to: from + index + 1, text: '&gt;' })
    }
    if (node.type === 'image' || node.type === 'imageReference')
      for (const each of node.data?.alt ?? []) walk(each, visit)
  }
  walk(tree, visit)
  const lineStarts =
    strays.diagnostics.length > 0 ? Array.from(source.matchAll(/(?<![^\n])/g), ({ index }) => index) : []
  for (const { place } of strays.diagnostics) edits.push(asShown(source, lineStarts[(place?.line ?? 1) - 1] ?? 0))
  return edits
}

/** `{.ts}` is highlighted as TypeScript, and is no cell. */
function shownOnly(node: Code, source: string, from: number): Edit[] {
  const { isCell, language, words } = fenceInfo(node)
  if (isCell ? words.includes('wrong') || words.includes('right') : !hidesInVain(node, language, source)) return []
  return [asShown(source, from, isCell ? 'ts' : language || 'text')]
}

function asShown(source: string, from: number, language = 'ts'): Edit {
  const to = lineEnd(source, from)
  return { from, to, text: source.slice(from, to).replace(/(`+|~+).*/, `$1{.${language}}`) }
}
