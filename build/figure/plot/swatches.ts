// Legends of separate entries, each drawn as its mark is: a block, a line with its dashes, or a symbol.
import { InternSet, pathRound, type SymbolType, symbolCircle } from 'd3'
import { append } from './dom.ts'
import type { Block } from './finish.ts'
import type { Channels, Mark } from './marks.ts'
import { type IsOwnText, noteNumber } from './numbers.ts'
import { textWidth, wrap } from './text.ts'

export interface Swatch {
  label: string
  value?: unknown
  shape: 'block' | 'line' | SymbolType
  attributes: Record<string, string | number | undefined>
}

/** A mark with its channels as drawn. */
export type DrawnMark = [Mark, Channels]

/** For a value of the colour scale, the look of the first mark that shows it. */
export function looksOf(marks: DrawnMark[]): (value: unknown, colour: string) => Omit<Swatch, 'label'> {
  const users = marks.flatMap(([mark, channels]) =>
    ['fill', 'stroke']
      .filter((paint) => channels[paint]?.scale === 'color' && mark.ariaLabel !== 'text')
      .map((paint) => ({ mark, paint, values: new InternSet(channels[paint]?.value) })),
  )
  return (value, colour) => {
    const { mark, paint } = users.find(({ values }) => values.has(value)) ?? users[0] ?? {}
    const attributes = { fill: colour, 'fill-opacity': mark?.fillOpacity, opacity: mark?.opacity }
    const outline = { fill: 'none', stroke: colour, 'stroke-width': Math.min(4, mark?.strokeWidth ?? 1.5) }
    if (mark?.ariaLabel === 'dot') {
      return { shape: (mark.symbol as SymbolType) ?? symbolCircle, attributes: paint === 'fill' ? attributes : outline }
    }
    if (paint !== 'stroke') return { shape: 'block', attributes }
    const stroke = { 'stroke-dasharray': mark?.strokeDasharray, 'stroke-linecap': mark?.strokeLinecap }
    return { shape: 'line', attributes: { ...outline, ...stroke } }
  }
}

/** Lays the entries out in rows. */
export function swatchesBlock(swatches: Swatch[], title: string, isOwnText: IsOwnText): Block {
  return (group, width, fontSize) => {
    const rowHeight = fontSize * 1.45
    let [x, y] = [0, rowHeight / 2]
    if (title) {
      append(group, 'text', { y, dy: '0.35em', fill: 'var(--muted)' }, title)
      x = textWidth(title, fontSize) + fontSize * 0.7
    }
    for (const swatch of swatches) {
      const indent = (swatch.shape === 'line' ? 28 : 12) + 6
      const lines = wrap(swatch.label, width - indent, fontSize).split('\n')
      const extent = indent + textWidth(swatch.label, fontSize)
      if (x > 0 && x + extent > width) [x, y] = [0, y + rowHeight]
      append(group, 'path', { transform: `translate(${x},${y})`, ...outlineOf(swatch, x, y), ...swatch.attributes })
      for (const [i, line] of lines.entries()) {
        if (i > 0) y += fontSize * 1.2
        noteNumber(append(group, 'text', { x: x + indent, y, dy: '0.35em' }, line), swatch.value, isOwnText)
      }
      x += extent + fontSize * 0.8
    }
    return y + rowHeight / 2
  }
}

function outlineOf({ shape }: Swatch, x: number, y: number): Record<string, string> {
  if (shape === 'block') return { d: 'M0,-6h12v12h-12Z' }
  if (shape === 'line') return { d: 'M1,0h26' }
  const path = pathRound(2)
  shape.draw(path as unknown as CanvasRenderingContext2D, 64)
  return { d: `${path}`, transform: `translate(${x + 6},${y})` }
}
