// Whether a lesson may have anything that `leftovers.ts` reads or `lint/foreign.ts` reports. Others load neither.
import type { RootContent } from 'mdast'

/** Each of `constructs` leaves one of these in a text node, which has lost the backslashes before punctuation. */
const inText =
  /[{\\^]|\[[[!]|==|%%|@\w+[-(:]|\(ref:|:[\w+-]+:|\)=|^ ?\([\w:-]+\)$|^(?:%|[-+!?/<]{3}|\+[-=:]|[*|]?\[[^\]\n]{1,80}\](?::|$)|\((?:@|PART|APP)|-8<|(?:im|ex)port |\. \. \.|#\. )/m

export function mayBeForeign(node: RootContent, source: string): boolean {
  if (Object.keys(node.data?.attributes ?? {}).some((key) => key !== 'id' && key !== 'width')) return true
  if (node.type === 'text') return inText.test(node.value)
  if (node.type === 'code') return Boolean(node.lang?.startsWith('{')) || node.value.includes('[!code')
  if (node.type === 'inlineCode') return /^(?:\{\w+\}|r) /.test(node.value)
  if (node.type === 'math' || node.type === 'inlineMath') return node.value.includes('(\\#')
  if (node.type === 'html') return /@include|<[A-Z]|<script setup/.test(node.value)
  if (node.type === 'containerDirective' && node.alert) return !node.alert.ownParagraph
  if (node.type === 'thematicBreak')
    return source.slice(node.position?.start.offset, node.position?.end.offset).includes('- ')
  return node.type === 'delete'
}
