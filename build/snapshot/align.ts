import { diffArrays } from 'diff'

/** Items that differ, then `same` items that match. Indexes are into the two lists. */
export interface Stretch {
  removed: number[]
  added: number[]
  same: number[]
}

/** Myers' diff is quadratic in the number of edits. */
const mostEdits = 400

/** Lines up two lists. `same` indexes the second. */
export function align(before: string[], after: string[]): Stretch[] {
  const stretches: Stretch[] = []
  let [old, now] = [0, 0]
  const parts = diffArrays(before, after, { maxEditLength: mostEdits }) ?? inStep(before, after)
  for (const { removed, added, count } of parts) {
    let last = stretches.at(-1)
    if (!last || (last.same.length > 0 && (removed || added))) {
      last = { removed: [], added: [], same: [] }
      stretches.push(last)
    }
    for (let step = 0; step < count; step++) {
      if (removed) last.removed.push(old)
      else last[added ? 'added' : 'same'].push(now)
      if (!added) old++
      if (!removed) now++
    }
  }
  return stretches
}

/** A linear-time fallback for lists that differ a lot: past items that only one list has, it compares by position. */
function* inStep(before: string[], after: string[]): Generator<{ removed?: boolean; added?: boolean; count: number }> {
  const [had, has] = [new Set(before), new Set(after)]
  for (let old = 0, now = 0; old < before.length || now < after.length; ) {
    const [a, b] = [before[old], after[now]]
    const isGone = a !== undefined && (b === undefined || !has.has(a))
    const isNew = b !== undefined && (a === undefined || !had.has(b))
    if (a === b) yield { count: 1 }
    if (a !== b && (isGone || !isNew)) yield { removed: true, count: 1 }
    if (a !== b && (isNew || !isGone)) yield { added: true, count: 1 }
    if (isGone || !isNew) old++
    if (isNew || !isGone) now++
  }
}
