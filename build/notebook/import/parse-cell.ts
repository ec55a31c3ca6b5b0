import type { Root } from 'mdast'
import { TooComplex } from '../../lesson/syntax/limits.ts'
import { processorFor } from '../../lesson/syntax/processor.ts'

/** Stands for the next cell. If it is not the tree's last node, this cell has left something open. */
const sentinel = '\n\n***'

/** The last result, which is reused since most steps leave most cells as they are. */
let last: { source: string; tree: Root } | undefined

/** Returns the AST of a Markdown cell, before any pass, or `undefined` if it exceeds the parser's limits. */
export async function parseCell(source: string): Promise<Root | undefined> {
  const text = source + sentinel
  try {
    if (last?.source !== source) last = { source, tree: (await processorFor(text, [])).parse(text) as Root }
    return last.tree
  } catch (thrown) {
    if (thrown instanceof TooComplex) return undefined
    throw thrown
  }
}
