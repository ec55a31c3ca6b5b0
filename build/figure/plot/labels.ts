import { formatIsoDate } from '@observablehq/plot'
import { format, utcFormat } from 'd3'
import type { LiveScale } from './scales.ts'

export type Format = (value: unknown, index: number) => string

/** How a scale's values are written, given the author's `tickFormat` and, if it is continuous, the number of ticks. */
export function formatOf(scale: LiveScale, tickFormat: unknown, count?: number): Format {
  if (tickFormat === null) return () => ''
  if (typeof tickFormat === 'function' && scale.type !== 'log') return (...tick) => `${tickFormat(...tick) ?? ''}`
  // d3 gives a domain of one number six decimals.
  if (tickFormat === undefined && isCollapsed(scale)) return plain
  if (scale.tickFormat) return scale.tickFormat(count, tickFormat)
  if (typeof tickFormat !== 'string') return plain
  return (scale.domain()[0] instanceof Date ? utcFormat(tickFormat) : format(tickFormat)) as Format
}

export function isCollapsed(scale: LiveScale): boolean {
  return scale.domain()[0] === scale.domain().at(-1)
}

const [year, grouped] = [format('~f'), format(',~f')]

function plain(value: unknown): string {
  if (value instanceof Date) return formatIsoDate(value)
  if (typeof value !== 'number') return `${value ?? ''}`
  const isYear = Number.isInteger(value) && value >= 1500 && value <= 2500
  return isYear ? year(value) : grouped(value)
}
