import type { FigureChange } from './change.ts'
import { groupBy } from './group-by.ts'
import type { SnapshotFigure } from './snapshot.ts'

type Figures = Map<string, SnapshotFigure>

export function compareFigures(before: Figures, after: Figures): FigureChange[] {
  const removed = new Map([...before].filter(([name]) => !after.has(name)))
  const takePredecessor = predecessorsAmong(removed)
  const changes = [...after].flatMap(([name, now]): FigureChange | [] => {
    const old = before.get(name)
    if (old) {
      const isSame = old.svg === now.svg && old.caption === now.caption && old.alt === now.alt
      return isSame ? [] : { name, status: 'changed', before: old, after: now }
    }
    const from = takePredecessor(name, now)
    return { name, status: from ? 'renamed' : 'added', from, before: before.get(from ?? name), after: now }
  })
  return [...changes, ...[...removed].map(([name, old]): FigureChange => ({ name, status: 'removed', before: old }))]
}

export function isRedrawn({ name, from = name, before, after }: FigureChange): boolean {
  return !!before && !!after && drawing(from, before) !== drawing(name, after)
}

/** Takes out of `removed` a figure that has the same SVG or, failing that, the same caption or alt text. */
function predecessorsAmong(removed: Figures): (name: string, figure: SnapshotFigure) => string | undefined {
  const traitsOf = (name: string, figure: SnapshotFigure): string[] =>
    [drawing(name, figure), figure.caption ?? figure.alt].flatMap((trait) => trait || [])
  const pairs = [...removed].flatMap(([name, figure]) => traitsOf(name, figure).map((trait) => ({ name, trait })))
  const holders = groupBy(pairs.reverse(), ({ trait }) => trait)
  return (name, figure) => {
    for (const trait of removed.size > 0 && figure.svg !== undefined ? traitsOf(name, figure) : []) {
      const left = holders.get(trait) ?? []
      for (let from = left.pop(); from; from = left.pop()) if (removed.delete(from.name)) return from.name
    }
    return undefined
  }
}

/** Its SVG without the figure's name, which is the prefix of every id. */
function drawing(name: string, { svg }: SnapshotFigure): string | undefined {
  return [' id="', 'url(#', 'href="#'].reduce((text, lead) => text?.replaceAll(lead + name, lead), svg)
}
