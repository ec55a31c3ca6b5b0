// Pictures and tables that have a caption in Markdown. Its text stays in its place, so that an edit of it is imported.
import type { Joined } from '../../../join/joined.ts'
import { numberedName } from '../../../join/references.ts'
import { bodyOf, type Captioned, labelOf } from '../../../lesson/nodes.ts'
import { type Strings, strings } from '../../../strings/strings.ts'
import type { Swap } from '../../description.ts'
import { lineEnd, lineStart } from '../../offsets.ts'
import type { Swaps } from './swaps.ts'

/** `words` are escaped for Markdown. */
export function swapCaptioned(node: Captioned, joined: Joined, swaps: Swaps, words: Strings): void {
  const { source, spanOf } = swaps
  const { from, to } = spanOf(node)
  const numbered = joined.numbered.get(node)
  const bold = numbered ? `**${numberedName(numbered, words)}.** ` : ''
  const plain = numbered ? `${numberedName(numbered, strings(joined.lesson.settings))}. ` : ''
  const label = spanOf(node.children[0] ?? node)
  const [content] = bodyOf(node)
  let parts: Swap[]

  if (source.startsWith(':::', from)) {
    const start = spanOf(labelOf(node)?.[0] ?? node).from
    parts = [
      swaps.replace(from, lineEnd(source, from), ''),
      swaps.reword(start, start, bold, plain),
      swaps.replace(source.indexOf(':::', lineStart(source, to)), to, ''),
    ]
  } else if (content?.type === 'image' || content?.type === 'imageReference') {
    const picture = spanOf(content)
    const lastOfText = labelOf(node)?.findLast((each) => spanOf(each).to < picture.to)
    const textEnd = source.indexOf(']', lastOfText ? spanOf(lastOfText).to : from)
    parts = [
      swaps.reword(from, from + 2, bold, plain),
      Object.assign(swaps.replace(textEnd, textEnd, '\n\n![', from), { plain: ' ![' }),
    ]
  } else {
    const [mark = ''] = /^(?:Table)?:\s*/.exec(source.slice(label.from, label.to)) ?? []
    parts = [swaps.reword(label.from, label.from + mark.length, `\n${bold}`, plain)]
  }

  const attributes = node.data?.typedAttributes
  const at = attributes ? source.lastIndexOf(attributes, label.to) : -1
  if (attributes && at >= from) parts.push(swaps.reword(at, at + attributes.length, ''))
  swaps.group(from, parts)
}

/** Drops the braces after a picture or a formula. */
export function swapAttributes(node: Pick<Captioned, 'data' | 'position'>, swaps: Swaps): Swap[] {
  const typed = node.data?.typedAttributes
  const at = typed ? swaps.source.indexOf(typed, swaps.spanOf(node).to) : -1
  return typed && at >= 0 ? [swaps.reword(at, at + typed.length, '')] : []
}
