import { createHash } from 'node:crypto'
import type { PhrasingContent, RootContent } from 'mdast'
import { isChoices } from '../lesson/blocks.ts'
import { numberLineOf } from '../lesson/homework/number-line.ts'
import { asWritten, isSolution } from '../lesson/homework/solutions.ts'
import type { Lesson } from '../lesson/lesson.ts'
import { type Block, blocksOf, bodyOf } from '../lesson/nodes.ts'
import type { Ids } from './ids.ts'

export type Practice = Block & { name: 'exercise' | 'quiz' | 'predict' }

export function isPractice(node: RootContent): node is Practice {
  return node.type === 'containerDirective' && ['exercise', 'quiz', 'predict'].includes(node.name)
}

/** Names exercises, quizzes and predictions by a hash of their content, so that a saved answer never meets another question. */
export function practiceIds(blocks: Block[], covers: Map<number, Block>, lesson: Lesson, ids: Ids): [Block, string][] {
  const firstCovered = new Map([...covers].reverse().map(([cell, block]) => [block, lesson.cells[cell]]))
  const textOf = textReader(lesson)
  return blocks.map((block) => {
    // "What will it print?" is another question above another cell.
    const code = firstCovered.get(block)?.code ?? ''
    const content = (textOf(block) + code).replace(/\s+/g, ' ').trim()
    return [block, ids.claim(`${block.name}-${createHash('sha256').update(content).digest('hex').slice(0, 8)}`)]
  })
}

/** A block's text as it was written, but for any `:::solution`. So work outlasts the release of solutions. */
function textReader(lesson: Lesson): (block: Block) => string {
  const { source, tree } = asWritten(lesson)
  const written = lesson.withSolutions ? blocksOf(tree, 'containerDirective') : []
  const byLine = new Map(written.map((block) => [block.position?.start.line, block]))
  return (given) => {
    const block = byLine.get(given.position?.start.line) ?? given
    const { start, end } = block.position ?? {}
    let [text, from] = ['', start?.offset ?? 0]
    for (const { position } of blocksOf(block, 'containerDirective').filter(isSolution)) {
      const at = position?.start.offset ?? -1
      if (at < from || at >= (end?.offset ?? 0)) continue
      text += source.slice(from, at)
      from = position?.end.offset ?? at
    }
    return text + source.slice(from, end?.offset)
  }
}

/** The first paragraph of an exercise, or of a quiz's question. */
export function openingOf(block: Block): PhrasingContent[] {
  const first = bodyOf(block).find((node) => node.type === 'paragraph' || (block.name === 'quiz' && isChoices(node)))
  return first?.type === 'paragraph' && !numberLineOf(first) ? first.children : []
}
