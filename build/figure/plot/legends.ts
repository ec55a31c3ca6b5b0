// Which legends a plot has. Plot makes its own of HTML and canvas, which cannot go in an SVG.
import type { LegendOptions, PlotOptions, ScaleOptions } from '@observablehq/plot'
import { InternSet, type SymbolType } from 'd3'
import { formatOf } from './labels.ts'
import { drawRamp } from './ramp.ts'
import type { LiveScale, Scales } from './scales.ts'
import { type DrawnMark, drawSwatches, looksOf, type Swatch } from './swatches.ts'

export type LegendKey = 'color' | 'symbol' | 'opacity'
export const legendKeys: LegendKey[] = ['symbol', 'color', 'opacity']

/** Something above or below a plot: it draws itself from the origin of a group, and returns its height. */
export type Block = (group: Element, width: number, fontSize: number) => number

const maxDefaultEntries = 12

/** The legends asked for, and one for colour unless it was turned off or an axis already names the same things. */
export function legendsOf(options: PlotOptions, scales: Scales, marks: DrawnMark[]): Block[] {
  const { color, symbol } = scales
  const isNamed = (['x', 'y', 'fx', 'fy'] as const).some(
    (key) => options[key]?.axis !== null && isAlike(scales[key], color),
  )
  // A tree is coloured by a column of Plot's own making.
  const isNeeded =
    !isNamed &&
    !`${color?.label}`.startsWith('node:') &&
    (color?.type !== 'ordinal' || color.domain().length <= maxDefaultEntries)
  const wanted = legendKeys.filter((key) => {
    const asked = [options[key]?.legend, options.legend, key === 'color' && isNeeded].find(
      (choice) => choice !== undefined,
    )
    return asked && scales[key] && scales[key].type !== 'identity'
  })
  // One legend serves where colour and symbol go together.
  const keys = isAlike(color, symbol) && wanted.includes('color') ? wanted.filter((key) => key !== 'symbol') : wanted
  return keys.map((key) => legendOf(key, options[key] ?? {}, scales, marks))
}

export function legendOf(
  key: LegendKey,
  options: ScaleOptions & Pick<LegendOptions, 'color'>,
  scales: Scales,
  marks: DrawnMark[],
): Block {
  const [live, scale] = [scales[key], scales.scales[key]]
  if (!live || !scale || (live.ticks && live.domain().some(Number.isNaN))) return () => 0
  const paint =
    typeof options.color === 'string' ? options.color : (marks.find(([mark]) => mark.isPlain)?.[0].fill ?? 'var(--ink)')
  const hasEntries = live.type === 'ordinal' ? options.legend !== 'ramp' : options.legend === 'swatches' && !live.ticks
  if (!hasEntries) {
    const title = `${(options.label === undefined ? live.label : options.label) ?? ''}`
    const stop = (result: unknown): Record<string, string> =>
      key === 'opacity' ? { 'stop-color': paint, 'stop-opacity': `${result}` } : { 'stop-color': `${result}` }
    return (group, ...size) => drawRamp(group, { live, scale, options, title, stop }, ...size)
  }
  const format = formatOf(live, options.tickFormat)
  const look = looksOf(marks)
  const isPaired = isAlike(scales.color, scales.symbol)
  const isFilled = marks.some(([mark, channels]) => channels.symbol && mark.fill !== 'none')
  const swatches = live.domain().map((value, i): Swatch => {
    const label = value == null || value === '' ? format(value, i) || '—' : format(value, i)
    if (key === 'opacity')
      return { label, shape: 'block', attributes: { fill: paint, 'fill-opacity': `${live(value)}` } }
    const colour = key === 'color' || isPaired ? `${scales.color?.(value)}` : 'var(--ink)'
    if (key === 'color' && !isPaired) return { label, ...look(value, colour) }
    const attributes = isFilled ? { fill: colour } : { fill: 'none', stroke: colour, 'stroke-width': 1.5 }
    return { label, shape: scales.symbol?.(value) as SymbolType, attributes }
  })
  // Names explain themselves; numbers and booleans need the column's name.
  const title = options.label ?? (options.label === null || typeof live.domain()[0] === 'string' ? '' : live.label)
  return (group, ...size) => drawSwatches(group, swatches, `${title ?? ''}`, ...size)
}

function isAlike(a: LiveScale | undefined, b: LiveScale | undefined): boolean {
  if (!a || !b || a.ticks || b.ticks) return false
  const values = new InternSet(a.domain())
  return values.size === b.domain().length && b.domain().every((value) => values.has(value))
}
