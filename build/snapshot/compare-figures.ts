import type { FigureChange } from './change.ts'
import type { SnapshotFigure } from './snapshot.ts'

type Figures = Map<string, SnapshotFigure>

export function compareFigures(before: Figures, after: Figures): FigureChange[] {
  const removed = new Map([...before].filter(([name]) => !after.has(name)))
  const drawings = new Map([...removed].map(([name, old]) => [name, drawing(name, old)]))
  const changes: FigureChange[] = []
  for (const [name, now] of after) {
    const old = before.get(name)
    if (old) {
      const isSame = old.svg === now.svg && old.caption === now.caption && old.alt === now.alt
      if (!isSame) changes.push({ name, status: 'changed', before: old, after: now })
      continue
    }
    const [from, previous] = predecessor(name, now, removed, drawings) ?? []
    if (from !== undefined) removed.delete(from)
    changes.push({ name, status: previous ? 'renamed' : 'added', from, before: previous, after: now })
  }
  return [...changes, ...[...removed].map(([name, old]): FigureChange => ({ name, status: 'removed', before: old }))]
}

export function isRedrawn({ name, from = name, before, after }: FigureChange): boolean {
  return !!before && !!after && drawing(from, before) !== drawing(name, after)
}

/** The removed figure with the same drawing or, failing that, the same words. */
function predecessor(
  name: string,
  figure: SnapshotFigure,
  removed: Figures,
  drawings: Map<string, string | undefined>,
): [string, SnapshotFigure] | undefined {
  if (removed.size === 0 || figure.svg === undefined) return undefined
  const own = drawing(name, figure)
  const words = figure.caption ?? figure.alt
  return (
    [...removed].find(([from]) => drawings.get(from) === own) ??
    [...removed].find(([, other]) => words && words === (other.caption ?? other.alt))
  )
}

/** Without the figure's name, which its ids carry. */
function drawing(name: string, { svg }: SnapshotFigure): string | undefined {
  return [' id="', 'url(#', 'href="#'].reduce((text, lead) => text?.replaceAll(lead + name, lead), svg)
}
