// Ticks whose labels do not run into each other.
import type { ScaleOptions } from '@observablehq/plot'
import { tickStep } from 'd3'
import { type Format, formatOf, isCollapsed } from './labels.ts'
import type { LiveScale } from './scales.ts'
import { mostLines, widestOf, wrap } from './text.ts'

export interface Ticks {
  /** Defaults to merge with the author's options for the scale. */
  options: ScaleOptions
  labels: string[]
}

export interface AxisSpace {
  /** Of the axis, in pixels. */
  length: number
  fontSize: number
  isHorizontal: boolean
  /** The widest that a label beside a vertical axis should be. */
  labelWidth: number
}

export function continuousTicks(scale: LiveScale, given: ScaleOptions, room: AxisSpace, isWhole: () => boolean): Ticks {
  const labelsFor = (count: number): string[] =>
    (listed(given.ticks) ?? scale.ticks?.(count) ?? []).map(formatOf(scale, given.tickFormat, count))
  const isDate = scale.domain()[0] instanceof Date
  // Plot writes dates on two short lines.
  if (isDate && given.tickFormat === undefined)
    return { options: { tickSpacing: room.fontSize * 6 }, labels: ['00 AM\n0000'] }
  if (isCollapsed(scale)) return { options: { tickFormat: formatOf(scale, given.tickFormat) }, labels: labelsFor(1) }
  if (typeof given.ticks === 'number') return { options: {}, labels: labelsFor(given.ticks) }

  let count = Math.max(2, room.length / (given.tickSpacing ?? room.fontSize * (room.isHorizontal ? 4.5 : 3)))
  const span = Math.abs(Number(scale.domain().at(-1)) - Number(scale.domain()[0]))
  if (scale.type === 'linear' && span >= 1 && span < count && isWhole()) count = span
  // d3 labels only round powers, of which a narrow range has one at most.
  while (scale.type === 'log' && count < 12 && labelsFor(count).filter(Boolean).length < 2) count += 1
  const isCrowded = (labels: string[]): boolean =>
    (labels.filter(Boolean).length - 1) * (widestOf(labels, room.fontSize) + room.fontSize) > room.length
  while (room.isHorizontal && count > 1 && isCrowded(labelsFor(count))) count *= 0.75
  return { options: given.interval ? {} : { ticks: count }, labels: labelsFor(count) }
}

/** Numbers and dates are thinned. Names are all needed, so they are wrapped, then rotated, and thinned only as a last resort. */
export function bandTicks(scale: LiveScale, given: ScaleOptions, room: AxisSpace): Ticks {
  const { length, fontSize, isHorizontal } = room
  const values = listed(given.ticks) ?? scale.domain()
  const format = formatOf(scale, given.tickFormat)
  const step = length / values.length
  const labels = values.map(format)
  const thinned = (space: number): ScaleOptions =>
    space <= step || listed(given.ticks) ? {} : { ticks: everyNth(values, space / step) as number[] }
  const wrapped = (width: number): Ticks => {
    const tickFormat: Format = (...tick) => wrap(format(...tick), width, fontSize)
    return { options: { tickFormat }, labels: values.map(tickFormat) }
  }

  const widest = widestOf(labels, fontSize)
  if (!isHorizontal) {
    const ticks = widest > room.labelWidth ? wrapped(room.labelWidth) : { options: {}, labels }
    return { ...ticks, options: { ...ticks.options, ...thinned(fontSize * 1.1) } }
  }
  if (values[0] instanceof Date && given.tickFormat === undefined) {
    return { options: scale.interval ? {} : thinned(widest + fontSize), labels: ['00 AM\n0000'] }
  }
  if (widest + 2 <= step || given.tickRotate) return { options: {}, labels }
  if (values.every((value) => value instanceof Date || Number.isFinite(Number(value)))) {
    return { options: thinned(widest + fontSize), labels }
  }
  const ticks = wrapped(step - 4)
  if (widestOf(ticks.labels, fontSize) + 2 <= step && mostLines(ticks.labels) <= 3) return ticks
  return { options: { tickRotate: step < fontSize * 1.5 ? -90 : -45, ...thinned(fontSize) }, labels }
}

function listed(ticks: ScaleOptions['ticks']): unknown[] | undefined {
  return Array.isArray(ticks) ? ticks : undefined
}

/** At least `gap` places apart, and round numbers where the values count up in ones. */
function everyNth(values: unknown[], gap: number): unknown[] {
  const round = tickStep(0, gap * Math.SQRT2, 1)
  const n = round >= gap ? round : Math.ceil(gap)
  const [first] = values
  const isCounting = typeof first === 'number' && values.every((value, i) => value === Math.round(first) + i)
  return values.filter((value, i) => (isCounting ? Number(value) : i) % n === 0)
}
