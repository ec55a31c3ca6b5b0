import { createHash } from 'node:crypto'
import type { Lesson } from '../lesson/lesson.ts'
import type { Block } from '../lesson/nodes.ts'
import type { Feature, PracticeItem } from './article.ts'
import type { Ids } from './ids.ts'
import type { Survey } from './survey.ts'

/** Names a page's exercises, quizzes and predictions after their content, so that a saved answer never meets another question. */
export class Practice {
  readonly items: PracticeItem[] = []
  readonly #named = new Map<Block, string>()
  readonly #lesson: Lesson
  readonly #ids: Ids
  /** The first cell that each prediction covers. */
  readonly #covered: Map<Block, number>

  constructor(lesson: Lesson, { ids, covers }: Survey) {
    this.#covered = new Map([...covers].reverse().map(([cell, block]) => [block, cell]))
    this.#lesson = lesson
    this.#ids = ids
  }

  get features(): Feature[] {
    return [...new Set([...this.#named.keys()].map(({ name }) => name as Feature))]
  }

  idOf(block: Block): string {
    const { start, end } = block.position ?? {}
    // "What will it print?" is another question above another cell.
    const code = this.#lesson.cells[this.#covered.get(block) ?? -1]?.code ?? ''
    const content = (this.#lesson.source.slice(start?.offset, end?.offset) + code).replace(/\s+/g, ' ').trim()
    const id =
      this.#named.get(block) ??
      this.#ids.claim(`${block.name}-${createHash('sha256').update(content).digest('hex').slice(0, 8)}`)
    this.#named.set(block, id)
    return id
  }
}
