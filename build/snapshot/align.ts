import { diffArrays } from 'diff'
import { groupBy } from './group-by.ts'

/** Items that differ, then items that match. */
interface Stretch<Item> {
  removed: Item[]
  added: Item[]
  /** As the second list has them. */
  same: Item[]
}

/** Myers' diff is quadratic in the number of edits. */
const mostEdits = 400

/** Lines up two lists, whose items match if their keys do. */
export function align<Item>(before: Item[], after: Item[], keyOf: (item: Item) => string = String): Stretch<Item>[] {
  const stretches: Stretch<Item>[] = []
  const [oldKeys, newKeys] = [before.map(keyOf), after.map(keyOf)]
  const parts = diffArrays(oldKeys, newKeys, { maxEditLength: mostEdits }) ?? inStep(oldKeys, newKeys)
  let [old, now] = [0, 0]
  for (const { removed, added, count } of parts) {
    let last = stretches.at(-1)
    if (!last || (last.same.length > 0 && (removed || added))) {
      last = { removed: [], added: [], same: [] }
      stretches.push(last)
    }
    const items = removed ? before.slice(old, old + count) : after.slice(now, now + count)
    for (const item of items) last[removed ? 'removed' : added ? 'added' : 'same'].push(item)
    if (!added) old += count
    if (!removed) now += count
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

/** Gives each new item the first unpaired old one that has its key, by each way of keying in turn. */
export function pairUp<Item>(before: Item[], after: Item[], keyings: ((item: Item) => string)[]): Map<Item, Item> {
  const partners = new Map<Item, Item>()
  const unpaired = new Set(before)
  for (const keyOf of keyings) {
    const waiting = groupBy([...unpaired].reverse(), keyOf)
    for (const item of after) {
      const partner = partners.get(item) ?? waiting.get(keyOf(item))?.pop()
      if (!partner) continue
      partners.set(item, partner)
      unpaired.delete(partner)
    }
  }
  return partners
}
