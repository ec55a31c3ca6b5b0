/** A set's members, or a map's keys and values in turn. */
export function itemsOf(collection: Set<unknown> | Map<unknown, unknown>): unknown[] {
  try {
    return [...Map.prototype.entries.call(collection)].flat()
  } catch {
    // A subclass or another realm's map would fail `instanceof`.
    return [...Set.prototype.values.call(collection)]
  }
}
