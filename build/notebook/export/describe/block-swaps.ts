// `:::` blocks, as quotations and `<details>`.
import type { RootContent } from 'mdast'
import type { Joined } from '../../../join/joined.ts'
import { numberedName } from '../../../join/references.ts'
import { isChoices } from '../../../lesson/blocks.ts'
import { numberLineOf } from '../../../lesson/homework/number-line.ts'
import { type Block, bodyOf, labelOf } from '../../../lesson/nodes.ts'
import { type StringKey, type Strings, strings } from '../../../strings/strings.ts'
import { lineEnd, lineStart, type Span } from '../../offsets.ts'
import { ownCellsIn } from './blocks.ts'
import type { Swaps } from './swaps.ts'

/** What a block puts inside a `<details>`. */
export interface Closed {
  nodes: RootContent[]
  /** The source that becomes its `<summary>`, which is HTML. */
  summary?: Span
}

const folds = ['details', 'hint', 'solution']

/** `words` are escaped for Markdown. */
export function swapBlock(node: Block, joined: Joined, swaps: Swaps, words: Strings): Closed {
  const { source } = swaps
  const { from, to } = swaps.spanOf(node)
  const title = labelOf(node) && node.titleSpan
  // Quarto's title is a heading on the next line.
  const titleEnd = from + source.slice(from, lineEnd(source, title?.to ?? from)).trimEnd().length
  const numbered = joined.numbered.get(node)
  const key = (node.tone ?? node.name) as StringKey
  const name = numbered ? numberedName(numbered, words) : Object.hasOwn(words, key) ? words[key] : key
  const [open, afterTitle, close] = frameOf(node, joined)

  const opening = title
    ? [
        swaps.replace(from, title.from, node.name === 'details' ? open : `${open}${name}: `),
        swaps.replace(title.to, titleEnd, afterTitle, from),
      ]
    : [swaps.replace(from, titleEnd, open + name + afterTitle)]
  if (numbered) {
    const plain = `::: ${numberedName(numbered, strings(joined.lesson.settings))}${title ? ': ' : ''}`
    for (const [at, part] of opening.entries()) part.plain = at === 0 ? plain : ''
  }
  const closer = source.indexOf(':::', lineStart(source, to))
  const closing = swaps.replace(closer, to, `\n${node.name === 'quiz' ? '</details>\n' : ''}${close}\n`)
  swaps.group(from, [...opening, closing])

  if (node.name === 'quiz') return { nodes: hideAnswer(node, swaps, words) }
  return open.includes('<summary>') ? { nodes: bodyOf(node), summary: { from, to: titleEnd } } : { nodes: [] }
}

/** An element cannot span the cells of a notebook, so a block with cells in it gets a bold title and a `***`. */
function frameOf(node: Block, { lesson }: Joined): [open: string, afterTitle: string, close: string] {
  if (ownCellsIn(node, lesson.cells).length > 0) return ['\n**', '**\n', '***']
  if (!folds.includes(node.name)) return ['<blockquote>\n\n**', '**\n', '</blockquote>']
  return [`<details${node.open ? ' open' : ''}><summary>`, '</summary>\n', '</details>']
}

/** Opens the `<details>` of a quiz's answer, and gives the nodes that stand in it. */
function hideAnswer(quiz: Block, swaps: Swaps, words: Strings): RootContent[] {
  const { source, spanOf } = swaps
  const at = quiz.children.findIndex((child) => isChoices(child) || numberLineOf(child))
  const answer = quiz.children[at]
  if (!answer) return []
  const { from, to } = spanOf(answer)
  const opening = `\n<details><summary>${words.showAnswer}</summary>\n\n✓ `
  if (answer.type === 'list') {
    const right = answer.children.flatMap((item, index) => {
      const box = source.indexOf('[', spanOf(item).from)
      swaps.replace(box, box + 3, `(${index + 1})`)
      return item.checked ? `(${index + 1})` : []
    })
    swaps.replace(to, to, `\n${opening}${right.join(', ')}`, spanOf(quiz).from)
  } else swaps.replace(from, from + source.slice(from, to).search(/[^=\s]/), opening)
  return quiz.children.slice(at + 1)
}
