// Size, margins, ticks and grid, chosen from the axes' labels.
import type { PlotOptions, ScaleOptions } from '@observablehq/plot'
import type { Mark } from './marks.ts'
import type { LiveScale, Scales } from './scales.ts'
import { mostLines, widestOf } from './text.ts'
import { bandTicks, continuousTicks, type Ticks } from './ticks.ts'

type Key = 'x' | 'y' | 'fx' | 'fy'
type Margin = 'marginTop' | 'marginRight' | 'marginBottom' | 'marginLeft'

interface Chart {
  options: PlotOptions & { width: number }
  marks: Mark[]
  scales: Scales
  fontSize: number
}

const marginAt: Record<string, Margin[]> = {
  top: ['marginTop'],
  right: ['marginRight'],
  bottom: ['marginBottom'],
  left: ['marginLeft'],
}

/** The options with our defaults filled in, and the least margins that hold the axes. */
export function fitAxes(chart: Chart): { options: PlotOptions; margins: Record<Margin, number> } {
  const { options, scales, fontSize } = chart
  const fitted: PlotOptions = { ...options }
  const margins = { marginTop: 0, marginRight: 0, marginBottom: 0, marginLeft: 0 }
  const used = (margin: Margin): number => options[margin] ?? options.margin ?? margins[margin]
  const frameHeight = options.height ? options.height - 4 * fontSize : naturalHeight(chart, 1)
  let lines = 1
  // Dots at the ends of a scale would sit on the axis or the frame.
  if (isScatter(chart)) fitted.inset ??= 6

  // The vertical axes come first, since they decide how much width is left for the others.
  for (const key of ['y', 'fy', 'x', 'fx'] as const) {
    const scale = scales[key]
    const sides = marginsOf(key, chart)
    if (!scale || sides.length === 0) continue
    const isHorizontal = key.endsWith('x')
    const whole = isHorizontal ? options.width - used('marginLeft') - Math.max(20, used('marginRight')) : frameHeight
    const ticks = ticksOf(key, scale, whole, chart)
    const given = options[key] ?? {}
    const axis: ScaleOptions = { ...gridDefaults(key, chart), ...defined(given), ...ticks.options }
    if (given.ticks !== undefined && (Array.isArray(given.ticks) || !scale.bandwidth)) axis.ticks = given.ticks
    if (key === 'y') lines = mostLines(ticks.labels)

    const hasLabel = scale.label != null || chart.marks.some((mark) => mark.ariaLabel === `${key}-axis tick label`)
    const isLabelOnTop = !isHorizontal && (axis.labelAnchor ?? (scale.bandwidth ? 'center' : 'top')) === 'top'
    const depth = tickDepth(ticks, axis, isHorizontal, fontSize) + (hasLabel && !isLabelOnTop ? fontSize * 1.5 : 0)
    for (const side of sides) {
      margins[side] = Math.max(margins[side], Math.ceil(depth))
      if (used(side) < depth && !isLabelOnTop) axis.labelOffset ??= depth - 3
    }
    if (!hasLabel) axis.label = null
    if (hasLabel && isLabelOnTop) margins.marginTop = Math.ceil(fontSize * (scales.fx ? 3.4 : 2.3))
    fitted[key] = axis
  }
  if (!options.aspectRatio && !options.projection && (scales.x || scales.y)) {
    fitted.height ??= Math.round(naturalHeight(chart, lines) + Math.max(20, used('marginTop')) + used('marginBottom'))
  }
  return { options: fitted, margins }
}

/** The margins in which a scale's axis stands, by Plot's rules. */
function marginsOf(key: Key, chart: Chart): Margin[] {
  const { options, marks, scales } = chart
  const own = marks.filter((mark) => mark.ariaLabel === `${key}-axis tick label`)
  if (own.length > 0) return own.flatMap((mark) => marginAt[`${mark.frameAnchor}`] ?? [])
  const isFacet = key.startsWith('f')
  const choices = [options[key]?.axis, isFacet ? (options.facet as ScaleOptions | undefined)?.axis : undefined]
  const axis = [...choices, options.axis, true].find((choice) => choice !== undefined)
  const usual = key.endsWith('x') ? 'marginBottom' : 'marginLeft'
  const other = key.endsWith('x') ? 'marginTop' : 'marginRight'
  if (axis === 'both') return [usual, other]
  if (axis !== true) return marginAt[`${axis}`] ?? []
  const inner = key === 'fx' ? 'x' : 'y'
  return [isFacet && scales[inner] && marginsOf(inner, chart).includes(usual) ? other : usual]
}

function ticksOf(key: Key, scale: LiveScale, whole: number, { options, marks, scales, fontSize }: Chart): Ticks {
  const facets = key === 'x' ? scales.fx : key === 'y' ? scales.fy : undefined
  const length = facets ? (whole / facets.domain().length) * 0.85 : whole
  const labelWidth = options.width * (key === 'y' ? 0.33 : 0.2)
  const room = { length, fontSize, isHorizontal: key.endsWith('x'), labelWidth }
  if (scale.bandwidth) return bandTicks(scale, options[key] ?? {}, room)
  const channels = marks.flatMap((mark) => Object.values(mark.computed ?? {})).filter(({ scale }) => scale === key)
  const isWhole = (): boolean =>
    channels.length > 0 && channels.every(({ value = [] }) => [...value].every(Number.isInteger))
  return continuousTicks(scale, options[key] ?? {}, room, isWhole)
}

/** How far the ticks and their labels reach from the frame. */
function tickDepth({ labels }: Ticks, axis: ScaleOptions, isHorizontal: boolean, fontSize: number): number {
  const turn = (Math.abs(axis.tickRotate ?? 0) * Math.PI) / 180
  const [width, height] = [widestOf(labels, fontSize), mostLines(labels) * fontSize]
  const [along, across] = isHorizontal ? [height, width] : [width, height]
  const gap = Math.max(9, (axis.tickSize ?? 0) + (axis.tickPadding ?? 3))
  return gap + along * Math.cos(turn) + across * Math.sin(turn) + 3
}

/** A grid across the axis that values are read from, in place of its tick marks. */
function gridDefaults(key: Key, { options, marks, scales }: Chart): ScaleOptions {
  const measured = scales.y && !scales.y.bandwidth ? 'y' : scales.y && !scales.x?.bandwidth ? 'x' : undefined
  const isChosen = options.grid !== undefined || marks.some((mark) => mark.ariaLabel?.endsWith('-grid'))
  if (key.startsWith('f')) return {}
  if (key === measured && !isChosen && options[key]?.grid === undefined) return { grid: true, tickSize: 0 }
  return key === 'x' ? { tickSize: 4, tickPadding: 7 } : { tickSize: scales.y?.bandwidth ? 0 : 4 }
}

/** The height of the frame, or of all facets together. */
function naturalHeight({ options, marks, scales: { y, fx, fy }, fontSize }: Chart, lines: number): number {
  const rows = fy?.domain().length ?? 1
  if (y?.bandwidth) {
    const bands = y.domain().length * rows
    return Math.min(1200, bands * Math.max(fontSize * (lines + 0.6), Math.min(fontSize * 3.2, 220 / bands)))
  }
  if (!y) return rows * (marks.some((mark) => mark.isDodged) ? 160 : 36)
  return Math.max(rows * 105, options.width * (fx ? 0.42 : 0.5))
}

function isScatter({ options, marks }: Chart): boolean {
  const has = (kind: RegExp): boolean => marks.some((mark) => kind.test(`${mark.ariaLabel}`))
  return !options.projection && has(/^dot$/) && !has(/^(?:area|bar|cell|rect)$/)
}

function defined(options: ScaleOptions): ScaleOptions {
  return Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined))
}
