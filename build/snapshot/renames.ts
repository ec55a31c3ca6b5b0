/** A trait that more than this many share says little about any of them, and would make the search quadratic. */
const mostHolders = 50

/** Pairs what was added with what was removed, where over half of their traits are shared. Maps new names to old. */
export function findRenames(removed: Map<string, Set<string>>, added: Map<string, Set<string>>): Map<string, string> {
  const holders = new Map<string, string[]>()
  for (const [name, traits] of removed) {
    for (const trait of traits) holders.set(trait, (holders.get(trait) ?? []).concat(name).slice(0, mostHolders + 1))
  }
  const candidates = [...added].flatMap(([name, traits]) => {
    const lists = [...traits].map((trait) => holders.get(trait) ?? [])
    return [...new Set(lists.filter(({ length }) => length <= mostHolders).flat())].map((from) => {
      const others = removed.get(from) ?? new Set()
      const shared = [...traits].filter((trait) => others.has(trait)).length
      return { name, from, likeness: (2 * shared) / (traits.size + others.size) }
    })
  })
  const renames = new Map<string, string>()
  const taken = new Set<string>()
  for (const { name, from, likeness } of candidates.sort((a, b) => b.likeness - a.likeness)) {
    if (likeness <= 0.5 || renames.has(name) || taken.has(from)) continue
    renames.set(name, from)
    taken.add(from)
  }
  return renames
}
