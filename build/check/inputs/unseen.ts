/** The first item of each key that is not in `seen`. Their keys are added to it. */
export function takeUnseen<Item>(items: Item[], keyOf: (item: Item) => string, seen: Set<string>): Item[] {
  return items.filter((item) => {
    const isNew = !seen.has(keyOf(item))
    seen.add(keyOf(item))
    return isNew
  })
}
