import type { RootContent } from 'mdast'
import { splitPlaceholders } from '../placeholders.ts'
import { locator, type Source } from '../places.ts'

/** Splits each formula's TeX at its placeholders. */
export function splitFormulas(nodes: RootContent[], source: Source): void {
  for (const node of nodes) {
    if (node.type !== 'math' && node.type !== 'inlineMath') continue
    const locate = locator(source, node.position?.start, node.value)
    node.parts = node.unclosed ? [] : splitPlaceholders(node.value, locate, true)
  }
}
