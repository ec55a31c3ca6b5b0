import { diffArrays } from 'diff'

/** Comparing takes time as the square of this. Lists that differ more are left to the next key. */
const mostEdits = 200

/**
 * For the items of `after`, finds what each was in `before`, keeping their order. Items with equal first keys are paired
 * first, then those between them by the second key, and so on.
 */
export function pairUp<Item>(before: Item[], after: Item[], keys: ((item: Item) => string)[]): Map<Item, Item> {
  const pairs = new Map<Item, Item>()
  function pairRange(olds: Item[], news: Item[], level: number): void {
    const key = keys[level]
    if (!key || olds.length === 0 || news.length === 0) return
    const changes = diffArrays(olds.map(key), news.map(key), { maxEditLength: mostEdits }) ?? []
    let [oldAt, newAt, oldFrom, newFrom] = [0, 0, 0, 0]
    for (const { added, removed, count } of changes) {
      if (added) newAt += count
      else if (removed) oldAt += count
      else {
        pairRange(olds.slice(oldFrom, oldAt), news.slice(newFrom, newAt), level + 1)
        for (let left = count; left > 0; left--) pairs.set(news[newAt++] as Item, olds[oldAt++] as Item)
        oldFrom = oldAt
        newFrom = newAt
      }
    }
    pairRange(olds.slice(oldFrom), news.slice(newFrom), level + 1)
  }
  pairRange(before, after, 0)
  return pairs
}
