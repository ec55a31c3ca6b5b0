// Plot makes six marks for a pair of axes, which is a third of the cost of an everyday chart. Axes that the author has
// not styled are written directly instead. A test holds them to be the very same as Plot's.
import type { PlotOptions, ScaleOptions } from '@observablehq/plot'
import type { Chart } from './axes.ts'
import { append } from './dom.ts'
import { isYear } from './labels.ts'
import type { LiveScale, Scales } from './survey.ts'

type Key = 'x' | 'y'
export type Frame = Record<'width' | 'height' | 'marginTop' | 'marginRight' | 'marginBottom' | 'marginLeft', number>

const plainOptions = /^(?:marks|width|height|title|subtitle|caption|color|symbol|opacity|r|x|y|inset)$/
const plainAxisOptions = /^(?:label|domain|nice|zero|ticks|tickSize|tickPadding|grid)$/

/** What Plot's axes would have asked for. */
export const plainMargins = { marginTop: 20, marginRight: 20, marginBottom: 30, marginLeft: 40 }

/** `fitted` are the chart's options with our defaults in them. */
export function hasPlainAxes({ options, marks, scales }: Chart, fitted: PlotOptions): boolean {
  const isPlain = (key: Key): boolean => {
    const scale = scales[key]
    if (!scale || scale.interval || !/^(?:linear|band|point)$/.test(scale.type)) return false
    const isStyled = ['ticks', 'tickSize', 'tickPadding', 'grid'].some((name) => name in (options[key] ?? {}))
    if (isStyled || !Object.keys(fitted[key] ?? {}).every((name) => plainAxisOptions.test(name))) return false
    const isTick = scale.bandwidth ? isPlainName : (value: unknown): boolean => Number.isFinite(value)
    return scale.domain().length > 1 && scale.domain().every(isTick) && isOneLine(`${scale.label ?? 'none'}`)
  }
  const hasOwnAxes = marks.some(({ ariaLabel }) => /-(?:axis|grid)|frame/.test(`${ariaLabel}`))
  const isBare = Object.keys(options).every((name) => plainOptions.test(name)) && !scales.fx && !scales.fy
  return isBare && !hasOwnAxes && isPlain('x') && isPlain('y')
}

const isOneLine = (text: string): boolean => /^[^\n\r]+$/.test(text)

function isPlainName(value: unknown): boolean {
  return typeof value === 'string' ? isOneLine(value) : Number.isInteger(value) && Math.abs(value as number) < 1000
}

/** Puts both axes under all else in `svg`. */
export function drawPlainAxes(svg: Element, fitted: PlotOptions, scales: Scales, frame: Frame): void {
  // The first child is Plot's style sheet.
  const first = svg.firstElementChild?.nextElementSibling
  for (const key of ['y', 'x'] as const) {
    const group = (name: string, attributes: Record<string, string | number | undefined>): Element => {
      const made = append(svg, 'g', { 'aria-label': `${key}-${name}`, ...attributes })
      return first ? svg.insertBefore(made, first) : made
    }
    drawAxis(key, scales[key] as LiveScale, fitted[key] ?? {}, frame, group)
  }
}

function drawAxis(
  key: Key,
  scale: LiveScale,
  { ticks, grid, label, tickSize = 0, tickPadding = Math.max(3, 9 - tickSize) }: ScaleOptions,
  { width, height, marginTop, marginRight, marginBottom, marginLeft }: Frame,
  group: (name: string, attributes: Record<string, string | number | undefined>) => Element,
): void {
  const isX = key === 'x'
  const [right, bottom] = [width - marginRight, height - marginBottom]
  const values = Array.isArray(ticks) ? ticks : (scale.ticks?.(ticks as number) ?? scale.domain())
  const format = (!values.every(isYear) && scale.tickFormat?.(ticks as number)) || String
  const half = (scale.bandwidth?.() ?? 0) / 2
  const shift = (depth: number): string | undefined =>
    half || depth ? `translate(${isX ? `${half},${depth}` : `${-depth},${half}`})` : undefined
  const at = (value: unknown): string =>
    `translate(${isX ? `${scale(value)},${bottom}` : `${marginLeft},${scale(value)}`})`

  if (grid) {
    const lines = group('grid', { 'aria-hidden': 'true', stroke: 'currentColor', 'stroke-opacity': 0.1 })
    for (const place of values.map((value) => scale(value) as number)) {
      const [x1, x2, y1, y2] = isX ? [place, place, marginTop, bottom] : [marginLeft, right, place, place]
      append(lines, 'line', { x1, x2, y1, y2 })
    }
  }
  if (tickSize) {
    const marks = group('axis tick', {
      'aria-hidden': 'true',
      fill: 'none',
      stroke: 'currentColor',
      transform: shift(0),
    })
    const d = isX ? `M0,0L0,${tickSize}` : `M0,0L${-tickSize},0`
    for (const value of values) append(marks, 'path', { transform: at(value), d })
  }
  const texts = group('axis tick label', {
    'text-anchor': isX ? undefined : 'end',
    'font-variant': scale.bandwidth ? undefined : 'tabular-nums',
    transform: shift(tickSize + tickPadding),
  })
  for (const value of values)
    append(texts, 'text', { y: isX ? '0.71em' : '0.32em', transform: at(value) }, format(value))

  if (label === null || scale.label == null) return
  const title = withArrow(key, scale)
  const [centre, middle] = [(marginLeft + right) / 2, (marginTop + bottom) / 2]
  const [anchor, offset, place] = isX
    ? scale.bandwidth
      ? [undefined, `0,${marginBottom - 3}`, `translate(${centre},${bottom})`]
      : ['end', `${marginRight - 3},${marginBottom - 3}`, `translate(${right},${bottom})`]
    : scale.bandwidth
      ? [undefined, `${3 - marginLeft},0`, `translate(${marginLeft},${middle}) rotate(-90)`]
      : ['start', `${3 - marginLeft},${3 - marginTop}`, `translate(${marginLeft},${marginTop})`]
  const holder = group('axis label', { 'text-anchor': anchor, transform: `translate(${offset})` })
  append(holder, 'text', { y: isX ? undefined : '0.71em', transform: place }, title)
}

function withArrow(key: Key, scale: LiveScale): string {
  const label = `${scale.label}`
  const direction = Number(scale.domain().at(-1)) - Number(scale.domain()[0])
  if (scale.bandwidth || direction === 0 || /[↑↓→←]/.test(label)) return label
  if (key === 'y') return `${direction > 0 ? '↑' : '↓'} ${label}`
  return direction > 0 ? `${label} →` : `← ${label}`
}
