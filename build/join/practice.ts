import { createHash } from 'node:crypto'
import type { PhrasingContent, RootContent } from 'mdast'
import { isChoices } from '../lesson/blocks.ts'
import type { Lesson } from '../lesson/lesson.ts'
import { type Block, bodyOf } from '../lesson/nodes.ts'
import type { Ids } from './ids.ts'

export type Practice = Block & { name: 'exercise' | 'quiz' | 'predict' }

export function isPractice(node: RootContent): node is Practice {
  return node.type === 'containerDirective' && ['exercise', 'quiz', 'predict'].includes(node.name)
}

/** Names exercises, quizzes and predictions by a hash of their content, so that a saved answer never meets another question. */
export function practiceIds(blocks: Block[], covers: Map<number, Block>, lesson: Lesson, ids: Ids): [Block, string][] {
  const firstCovered = new Map([...covers].reverse().map(([cell, block]) => [block, lesson.cells[cell]]))
  return blocks.map((block) => {
    const { start, end } = block.position ?? {}
    // "What will it print?" is another question above another cell.
    const code = firstCovered.get(block)?.code ?? ''
    const content = (lesson.source.slice(start?.offset, end?.offset) + code).replace(/\s+/g, ' ').trim()
    return [block, ids.claim(`${block.name}-${createHash('sha256').update(content).digest('hex').slice(0, 8)}`)]
  })
}

/** The first paragraph of an exercise, or of a quiz's question. */
export function openingOf(block: Block): PhrasingContent[] {
  const first = bodyOf(block).find((node) => node.type === 'paragraph' || (block.name === 'quiz' && isChoices(node)))
  return first?.type === 'paragraph' ? first.children : []
}
