// Which legends a plot has. Plot makes its own of HTML and canvas, which cannot go in an SVG.
import type { LegendOptions, PlotOptions, ScaleOptions } from '@observablehq/plot'
import { InternSet, type SymbolType } from 'd3'
import type { Block } from './finish.ts'
import { formatOf } from './labels.ts'
import { watchFormat } from './numbers.ts'
import { drawRamp } from './ramp.ts'
import { axisKeys, type LiveScale, type Scales } from './scales.ts'
import { type DrawnMark, looksOf, type Swatch, swatchesBlock } from './swatches.ts'

export type LegendKey = 'color' | 'symbol' | 'opacity'
export const legendKeys: LegendKey[] = ['symbol', 'color', 'opacity']

const maxDefaultEntries = 12

/** The legends asked for, and one for colour unless it was turned off or an axis already names the same things. */
export function legendsOf(options: PlotOptions, scales: Scales, marks: DrawnMark[]): Block[] {
  const { color, symbol } = scales
  const isNamed = axisKeys.some((key) => options[key]?.axis !== null && isAlike(scales[key], color))
  // A tree is coloured by a column of Plot's own making.
  const isTree = `${color?.label}`.startsWith('node:')
  const isNeeded = !isNamed && !isTree && (color?.type !== 'ordinal' || color.domain().length <= maxDefaultEntries)
  const wanted = legendKeys.filter((key) => {
    const choices = [options[key]?.legend, options.legend, key === 'color' && isNeeded]
    return choices.find((choice) => choice !== undefined) && scales[key] && scales[key].type !== 'identity'
  })
  // One legend serves where colour and symbol go together.
  const keys = isAlike(color, symbol) && wanted.includes('color') ? wanted.filter((key) => key !== 'symbol') : wanted
  return keys.map((key) => legendOf(key, options[key] ?? {}, scales, marks))
}

export function legendOf(
  key: LegendKey,
  given: ScaleOptions & Pick<LegendOptions, 'color'>,
  scales: Scales,
  marks: DrawnMark[],
): Block {
  const [options, isOwnText] = watchFormat(given)
  const [live, scale] = [scales[key], scales.scales[key]]
  if (!live || !scale || (live.ticks && live.domain().some(Number.isNaN))) return () => 0
  const paint =
    typeof options.color === 'string' ? options.color : (marks.find(([mark]) => mark.isPlain)?.[0].fill ?? 'var(--ink)')
  const hasEntries = live.type === 'ordinal' ? options.legend !== 'ramp' : options.legend === 'swatches' && !live.ticks
  if (!hasEntries) {
    const title = `${(options.label === undefined ? live.label : options.label) ?? ''}`
    const stop = (result: unknown): Record<string, string> =>
      key === 'opacity' ? { 'stop-color': paint, 'stop-opacity': `${result}` } : { 'stop-color': `${result}` }
    return (group, ...size) => drawRamp(group, { live, scale, options, title, stop, isOwnText }, ...size)
  }
  const format = formatOf(live, options.tickFormat)
  const look = looksOf(marks)
  const isPaired = isAlike(scales.color, scales.symbol)
  const isFilled = marks.some(([mark, channels]) => channels.symbol && mark.fill !== 'none')
  const swatches = live.domain().map((value, i): Swatch => {
    const label = value == null || value === '' ? format(value, i) || '—' : format(value, i)
    if (key === 'opacity')
      return { label, value, shape: 'block', attributes: { fill: paint, 'fill-opacity': `${live(value)}` } }
    const colour = key === 'color' || isPaired ? `${scales.color?.(value)}` : 'var(--ink)'
    if (key === 'color' && !isPaired) return { label, value, ...look(value, colour) }
    const attributes = isFilled ? { fill: colour } : { fill: 'none', stroke: colour, 'stroke-width': 1.5 }
    return { label, value, shape: scales.symbol?.(value) as SymbolType, attributes }
  })
  // Names explain themselves; numbers and booleans need the column's name.
  const title = options.label ?? (options.label === null || typeof live.domain()[0] === 'string' ? '' : live.label)
  return swatchesBlock(swatches, `${title ?? ''}`, isOwnText)
}

function isAlike(a: LiveScale | undefined, b: LiveScale | undefined): boolean {
  if (!a || !b || a.ticks || b.ticks) return false
  const values = new InternSet(a.domain())
  return values.size === b.domain().length && b.domain().every((value) => values.has(value))
}
