// What Jupyter and Quarto read in a Markdown cell, and a lesson would not.
import type { Root } from 'mdast'
import { walk } from '../../lesson/nodes.ts'
import { type Span, spanFinder } from '../offsets.ts'
import { mathEdits } from './jupyter-math.ts'
import { commentedOut } from './other-language-cell.ts'
import { cellParser, type ParseCell } from './parse-cell.ts'
import { applyEdits, type Edit, joinSegments } from './segments.ts'

const literal = new Set(['code', 'inlineCode', 'math', 'inlineMath'])

/** Rewrites Jupyter's math as a lesson's, and comments out Quarto's hidden blocks. */
export async function fromJupyterMarkdown(typed: string, parse: ParseCell = cellParser()): Promise<string> {
  const prose = maskCode(typed, await parse(typed))
  return joinSegments(applyEdits([{ text: typed }], [...hiddenBlocks(prose, typed), ...mathEdits(prose, typed)]))
}

/** The same text, with NUL for each character of its code and formulas, and of the elements that MathJax skips. */
function maskCode(typed: string, tree: Root | undefined): string {
  const mask = (text: string): string => text.replace(/[^\n]/g, '\0')
  const spanOf = spanFinder(typed)
  let prose = ''
  if (tree) {
    walk(tree, (node) => {
      const { from, to } = spanOf(node)
      if (literal.has(node.type) && from >= prose.length)
        prose += typed.slice(prose.length, from) + mask(typed.slice(from, to))
    })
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
