import type { FigureChange } from './change.ts'
import type { SnapshotFigure } from './snapshot.ts'

type Figures = Map<string, SnapshotFigure>

export function compareFigures(before: Figures, after: Figures): FigureChange[] {
  const removed = new Map([...before].filter(([name]) => !after.has(name)))
  const predecessor = predecessorsAmong(removed)
  const changes: FigureChange[] = []
  for (const [name, now] of after) {
    const old = before.get(name)
    if (old) {
      const isSame = old.svg === now.svg && old.caption === now.caption && old.alt === now.alt
      if (!isSame) changes.push({ name, status: 'changed', before: old, after: now })
      continue
    }
    const from = predecessor(name, now)
    const previous = from === undefined ? undefined : removed.get(from)
    if (from !== undefined) removed.delete(from)
    changes.push({ name, status: previous ? 'renamed' : 'added', from, before: previous, after: now })
  }
  return [...changes, ...[...removed].map(([name, old]): FigureChange => ({ name, status: 'removed', before: old }))]
}

export function isRedrawn({ name, from = name, before, after }: FigureChange): boolean {
  return !!before && !!after && drawing(from, before) !== drawing(name, after)
}

/** Finds a figure that is still in `removed` and has the same drawing or, failing that, the same words. */
function predecessorsAmong(removed: Figures): (name: string, figure: SnapshotFigure) => string | undefined {
  const traitsOf = (name: string, figure: SnapshotFigure): string[] =>
    [drawing(name, figure), figure.caption ?? figure.alt].flatMap((trait) => trait || [])
  const holders = new Map<string, string[]>()
  for (const [name, figure] of [...removed].reverse()) {
    for (const trait of traitsOf(name, figure)) if (!holders.get(trait)?.push(name)) holders.set(trait, [name])
  }
  return (name, figure) => {
    for (const trait of removed.size > 0 && figure.svg !== undefined ? traitsOf(name, figure) : []) {
      const names = holders.get(trait) ?? []
      for (let from = names.pop(); from !== undefined; from = names.pop()) if (removed.has(from)) return from
    }
    return undefined
  }
}

/** Without the figure's name, which its ids carry. */
function drawing(name: string, { svg }: SnapshotFigure): string | undefined {
  return [' id="', 'url(#', 'href="#'].reduce((text, lead) => text?.replaceAll(lead + name, lead), svg)
}
