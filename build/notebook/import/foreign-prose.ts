// What Jupyter and Quarto read in a Markdown cell, and a lesson would not.
import type { Root } from 'mdast'
import { walk } from '../../lesson/nodes.ts'
import { TooComplex } from '../../lesson/syntax/limits.ts'
import { processorFor } from '../../lesson/syntax/processor.ts'
import { type Span, spanFinder } from '../offsets.ts'
import { type Edit, edited, joined } from './draft.ts'
import { commentedOut } from './fenced-cell.ts'
import { mathEdits } from './jupyter-math.ts'

const mayDiffer = /\$|\\begin|\\\\[([]|:::/
const literal = new Set(['code', 'inlineCode', 'math', 'inlineMath'])

export async function withLessonSyntax(typed: string): Promise<string> {
  if (!mayDiffer.test(typed)) return typed
  const prose = await proseOf(typed)
  return joined(edited([{ text: typed }], [...hiddenBlocks(prose, typed), ...mathEdits(prose, typed)]))
}

/** The same text, with NUL for each character of its code and formulas. */
async function proseOf(typed: string): Promise<string> {
  const blank = (text: string): string => text.replace(/[^\n]/g, '\0')
  const spanOf = spanFinder(typed)
  let [prose, done] = ['', 0]
  try {
    walk((await processorFor(typed, [])).parse(typed) as Root, (node) => {
      const { from, to } = spanOf(node)
      if (!literal.has(node.type) || from < done) return
      prose += typed.slice(done, from) + blank(typed.slice(from, to))
      done = to
    })
  } catch (thrown) {
    if (!(thrown instanceof TooComplex)) throw thrown
  }
  return (prose + typed.slice(done)).replace(/<(pre|code|kbd|script|style)\b.*?(?:<\/\1>|$)/gis, blank)
}

/** Quarto's blocks for what a page must not show. With a condition, one is hidden from some other format only. */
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
