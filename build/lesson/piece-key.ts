import type { PhrasingContent } from 'mdast'

/** What a part of a caption is known by, so that a browser can reuse the build's markup for it in another caption. */
export function pieceKey(node: PhrasingContent): string {
  // The text of a link may change.
  if (node.type === 'link') return `(${node.url})`
  if (node.type === 'citation') return [node.form, node.before, node.value, node.after].join('|')
  return node.data?.typed ?? ''
}
