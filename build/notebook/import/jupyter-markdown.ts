// What Jupyter and Quarto read in a Markdown cell, and a lesson would not.
import type { Root } from 'mdast'
import { nodesOf } from '../../lesson/nodes.ts'
import { type Span, spanFinder } from '../offsets.ts'
import { parseCell } from './parse-cell.ts'
import { applyEdits, commentedOut, type Edit, joinSegments } from './segments.ts'

const bracketed = /\\\\\(((?:(?!\\\\\().){1,500}?)\\\\\)|\\\\\[((?:(?!\\\\\[).){1,500}?)\\\\\]/g
/** Beside a digit a dollar sign is money, and against a letter it starts a variable's name. */
const dollars = /(?<![\\\w$]|\d )\$([^$\n\0]{1,500})\$(?![\w$]| \d)/g
/** It has a TeX command, or a space at both ends and is not the text between two amounts of money. */
const isFormula = /\\[a-z]|^\$ (?!\d[^=^]*\d \$$) *\S.*(?<= )\$$/i

const between = (mark: string, tex: string): string => mark + tex.trim() + mark

const literal = new Set(['code', 'inlineCode', 'math', 'inlineMath'])

/** Rewrites Jupyter's math as a lesson's, and comments out Quarto's hidden blocks. */
export async function fromJupyterMarkdown(typed: string): Promise<string> {
  const prose = maskCode(typed, await parseCell(typed))
  return joinSegments(applyEdits([{ text: typed }], [...hiddenBlocks(prose, typed), ...mathEdits(prose, typed)]))
}

/** The same text, with NUL for each character of its code and formulas, and of the elements that MathJax skips. */
function maskCode(typed: string, tree: Root | undefined): string {
  const mask = (text: string): string => text.replace(/[^\n]/g, '\0')
  const spanOf = spanFinder(typed)
  let prose = ''
  for (const node of tree ? nodesOf(tree) : []) {
    const { from, to } = spanOf(node)
    if (literal.has(node.type) && from >= prose.length)
      prose += typed.slice(prose.length, from) + mask(typed.slice(from, to))
  }
  return (prose + typed.slice(prose.length)).replace(/<(pre|code|kbd|script|style)\b.*?(?:<\/\1>|$)/gis, mask)
}

/**
 * Quarto's blocks for what a page must not show. With a condition, one is hidden from some other format only. They are
 * found by line, since Pandoc also reads a `:::` right below HTML, where our parser makes no node of it.
 */
function hiddenBlocks(prose: string, typed: string): Edit[] {
  const spans: Span[] = []
  let depth = 0
  for (const { 0: line, 1: attributes = '', index } of prose.matchAll(/^ {0,3}:{3,} *(.*)/gm)) {
    const isHidden =
      /(?:^|\.)(?:content-)?hidden(?![\w-])/.test(attributes) && !/unless-|when-(?!format=["']?html)/.test(attributes)
    if (depth === 0 && isHidden) spans.push({ from: index, to: typed.length })
    else if (depth === 0) continue
    depth += attributes.trim() ? 1 : -1
    if (depth === 0) (spans.at(-1) as Span).to = index + line.length
  }
  return spans.map((span) => ({ ...span, text: commentedOut(typed.slice(span.from, span.to)) }))
}

/** Jupyter's MathJax reads more as math than a lesson does, which follows Pandoc's rule. */
function mathEdits(prose: string, typed: string): Edit[] {
  const edits = (pattern: RegExp, rewrite: (text: string) => string | undefined): Edit[] =>
    [...prose.matchAll(pattern)].flatMap(({ 0: { length }, index: from }) => {
      const text = rewrite(typed.slice(from, from + length))
      return text === undefined ? [] : { from, to: from + length, text }
    })
  return [
    ...edits(bracketed, (text) => between(text[2] === '(' ? '$' : '$$', text.slice(3, -3))),
    ...edits(dollars, (text) => (isFormula.test(text) ? between('$', text.slice(1, -1)) : undefined)),
  ]
}
