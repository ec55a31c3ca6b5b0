import type { Pool } from '../../executor/node/pool.ts'
import type { Input } from '../../shared/inputs.ts'

/**
 * A cancelled run that is left to finish the cached cell that it is in. An author who edits the chart while the model
 * trains would otherwise start the training again with each save.
 */
export interface Leftover {
  cell: number
  key: string
  /** From `performance.now()`. */
  beganAt: number
  /** What it has read and imported so far. */
  inputs(): Promise<Input[]>
  /** Resolves once the cell is stored, has failed or is cancelled. */
  ended: Promise<unknown>
  cancel(): void
}

const leftovers = new WeakMap<Pool, Map<string, Leftover>>()

export function leftoverOf(pool: Pool, lesson: string): Leftover | undefined {
  return leftovers.get(pool)?.get(lesson)
}

export function addLeftover(pool: Pool, lesson: string, leftover: Leftover): void {
  const byLesson = leftovers.get(pool) ?? new Map<string, Leftover>()
  leftovers.set(pool, byLesson.set(lesson, leftover))
  void leftover.ended.then(() => byLesson.get(lesson) === leftover && byLesson.delete(lesson))
}
