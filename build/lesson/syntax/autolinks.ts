// GFM's autolink literals, split into URLs and email addresses, since the latter are tried at every letter.
import type { Nodes } from 'mdast'
import { gfmAutolinkLiteralFromMarkdown } from 'mdast-util-gfm-autolink-literal'
import { gfmAutolinkLiteral } from 'micromark-extension-gfm-autolink-literal'
import type { Syntax } from './syntax.ts'

export const webAddressSyntax: Syntax = half(/^(?:www|protocol)/, /www\.|:\/\//i)
export const mailAddressSyntax: Syntax = half(/^email/, /@/)

function half(names: RegExp, sign: RegExp): Syntax {
  const entries = Object.entries(gfmAutolinkLiteral().text ?? {}).flatMap(([code, constructs = []]) => {
    const own = [constructs].flat().filter(({ name = '' }) => names.test(name))
    return own.length > 0 ? [[code, own]] : []
  })
  const { transforms, ...handlers } = gfmAutolinkLiteralFromMarkdown()
  const hasSign = (node: Nodes): boolean =>
    node.type === 'text'
      ? sign.test(node.value)
      : node.type !== 'link' && 'children' in node && node.children.some(hasSign)
  return [
    { text: Object.fromEntries(entries) },
    // The library's AST transform, for addresses that its tokenizer missed, is slow and seldom finds any.
    { ...handlers, transforms: transforms?.map((transform) => (tree) => (hasSign(tree) ? transform(tree) : tree)) },
  ]
}
