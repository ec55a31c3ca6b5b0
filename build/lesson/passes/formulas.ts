import type { Root } from 'mdast'
import { walk } from '../nodes.ts'
import { splitPlaceholders } from '../placeholders.ts'
import { locator, type Source } from '../places.ts'

/** Splits each formula's TeX at its placeholders. */
export function splitFormulas(tree: Root, source: Source): void {
  walk(tree, (node) => {
    if (node.type !== 'math' && node.type !== 'inlineMath') return
    const locate = locator(source, node.position?.start, node.value)
    node.parts = node.unclosed ? [] : splitPlaceholders(node.value, locate, true)
  })
}
