// Legends of continuous and stepped scales, as a bar with ticks.
import { scale as createScale, type Scale, type ScaleOptions } from '@observablehq/plot'
import { range } from 'd3'
import { append } from './dom.ts'
import { formatOf } from './labels.ts'
import { type IsOwnText, noteNumber } from './numbers.ts'
import type { LiveScale } from './scales.ts'
import { textWidth, widestOf } from './text.ts'

interface Ramp {
  isOwnText: IsOwnText
  live: LiveScale
  scale: Scale
  options: ScaleOptions
  title: string
  /** The attributes of a gradient's stop for one of the scale's results. */
  stop(result: unknown): Record<string, string>
}

interface Steps {
  /** Each place is a fraction of the bar's length. */
  stops: [place: number, result: unknown][]
  ticks: [place: number, label: string, value: unknown][]
}

const barHeight = 10
const samples = 16

/** Draws from the origin of `group`, and returns the height. */
export function drawRamp(group: Element, ramp: Ramp, width: number, fontSize: number): number {
  const { stops, ticks } = ramp.live.ticks ? smooth(ramp) : stepped(ramp)
  const left = ticks[0] ? Math.max(0, textWidth(ticks[0][1], fontSize) / 2 - ticks[0][0] * 200) : 0
  const length = Math.min(260, width - 2 * left)
  const top = ramp.title ? fontSize * 1.5 : 4
  if (ramp.title) append(group, 'text', { y: fontSize, fill: 'var(--muted)' }, ramp.title)

  const id = `plot-ramp-${group.parentElement?.childElementCount}`
  const gradient = append(group, 'linearGradient', { id })
  for (const [offset, result] of stops) append(gradient, 'stop', { offset, ...ramp.stop(result) })
  append(group, 'rect', { x: left, y: top, width: length, height: barHeight, fill: `url(#${id})` })

  const labels = ticks.map(([, label]) => label).filter(Boolean)
  const every = Math.ceil(((labels.length - 1) * (widestOf(labels, fontSize) + 6)) / length) || 1
  const axis = append(group, 'g', { fill: 'var(--muted)', 'text-anchor': 'middle' })
  for (const [place, label, value] of ticks.filter(([, text]) => text).filter((_, i) => i % every === 0)) {
    const x = left + place * length
    append(axis, 'path', { d: `M${x},${top + barHeight}v4`, stroke: 'var(--muted)' })
    noteNumber(append(axis, 'text', { x, y: top + barHeight + 4 + fontSize }, label), value, ramp.isOwnText)
  }
  return top + barHeight + 8 + fontSize
}

function smooth({ live, scale, options }: Ramp): Steps {
  const domain = [...(scale.domain ?? [])]
  const type = scale.type?.replace(/^diverging-/, '').replace(/^(?:diverging|sequential|cyclical)$/, 'linear')
  const { base, exponent, constant } = scale
  const ends = [domain[0], domain.at(-1)]
  const place = createScale({ x: { type, base, exponent, constant, domain: ends, range: [0, 1] } as ScaleOptions })
  const count = typeof options.ticks === 'number' ? options.ticks : 4
  const values = Array.isArray(options.ticks) ? options.ticks : (live.ticks?.(count) ?? [])
  const format = formatOf(live, options.tickFormat, count)
  return {
    stops: range(samples + 1).map((i) => [i / samples, live(place.invert?.(i / samples))]),
    ticks: values.map((value, i) => [place.apply(value), format(value, i), value]),
  }
}

/** A threshold scale is labelled between its blocks, and an ordinal one under them. */
function stepped({ live, scale, options }: Ramp): Steps {
  const domain = live.domain()
  const isOrdinal = scale.type === 'ordinal'
  const results = isOrdinal ? domain.map(live) : [...(scale.range ?? [])].slice(0, domain.length + 1)
  const format = formatOf(live, options.tickFormat ?? (typeof domain[0] === 'number' ? ',.3~r' : undefined))
  return {
    stops: results.flatMap((result, i): Steps['stops'] => [i, i + 1].map((edge) => [edge / results.length, result])),
    ticks: domain.map((value, i) => [(i + (isOrdinal ? 0.5 : 1)) / results.length, format(value, i), value]),
  }
}
