// Default colours: of a colour scale, and of marks that were given none.
import type { ScaleOptions } from '@observablehq/plot'
import { color, hcl } from 'd3'
import { themed } from '../svg/colours.ts'
import type { Mark } from './marks.ts'
import type { Scales } from './scales.ts'
import type { Warnings } from './warnings.ts'

const paletteSize = 8
const [first, second, paper] = ['var(--series-1)', 'var(--series-2)', 'var(--paper)']
const filled = /^(?:area|cell|rect|geo|contour|density)$/
/** Keeps a label readable over lines and cells. */
const halo = { stroke: paper, strokeWidth: 3, strokeOpacity: 0.7, strokeLinejoin: 'round', paintOrder: 'stroke' }

export function colourOptions(given: ScaleOptions, scales: Scales, marks: Mark[], warnings: Warnings): ScaleOptions {
  const type = scales.color?.type ?? 'linear'
  if (given.scheme !== undefined || given.interpolate !== undefined || type === 'identity') return given
  if (given.range !== undefined) {
    // d3 cannot interpolate CSS variables.
    const isThemed = [...given.range].some((colour) => themed(`${colour}`).startsWith('var('))
    const interpolate = (from: unknown, to: unknown) => (t: number) => mix(from, to, t)
    return isThemed && type !== 'ordinal' ? ({ ...given, interpolate } as ScaleOptions) : given
  }
  if (type === 'ordinal') return { ...given, range: series(scales.color?.domain().length ?? 0, warnings) }
  // An area may fade towards the background; a bar, a dot or a line would be lost.
  const mayFade =
    marks.length === 0 ||
    marks.some((mark) => filled.test(`${mark.ariaLabel}`) && !mark.isPlain && mark.fill !== 'none')
  const sequential = (t: number): string => (mayFade ? mix(paper, first, 0.1 + 0.9 * t) : mix(first, second, t))
  const diverging = (t: number): string =>
    mix(mayFade ? paper : 'var(--muted)', t < 0.5 ? second : first, Math.abs(2 * t - 1))
  return { ...given, interpolate: type.startsWith('diverging') ? diverging : sequential }
}

/** Restyles the copied marks. Where colour means nothing else, the data takes the first series' colour. */
export function styleMarks(marks: Mark[], scales: Scales): void {
  const isFree = !scales.color && !marks.some((mark) => mark.fill === first || mark.stroke === first)
  const plain = marks.filter((mark) => mark.isPlain && isFree)
  const areas = plain.filter((mark) => /^(?:area|bar|cell|rect|waffle)$/.test(`${mark.ariaLabel}`))
  for (const mark of areas) mark.fill = first
  // Over areas, lines and dots keep the text colour so as to be seen.
  for (const mark of areas.length > 0 ? [] : plain) if (/^(?:line|dot)$/.test(`${mark.ariaLabel}`)) mark.stroke = first
  for (const mark of marks) {
    if (mark.ariaLabel === 'line' && mark.strokeWidth === 1.5) mark.strokeWidth = 2
    // The grey of Plot's boxes would hide their medians in the dark theme.
    if (mark.ariaLabel === 'bar' && mark.fill === '#ccc') mark.fill = mix(paper, first, 0.55)
    if (mark.ariaLabel === 'density') mark.clip ??= 'frame'
    if (mark.ariaLabel === 'text' && mark.isPlain) Object.assign(mark, halo)
  }
}

function series(count: number, warnings: Warnings): string[] {
  if (count > paletteSize) {
    warnings.set(
      `This figure has ${count} series, and only ${paletteSize} colours are easy to tell apart.`,
      'Group the smaller series, label them directly, or give each a facet with `fx` or `fy`.',
    )
  }
  // Further hues are a golden angle apart, and neither so light nor so dark as to fade in either theme.
  const further = (i: number): string => hcl(30 + i * 137.508, 55 - (i % 7) * 3, 47 + (i % 3) * 4).formatHex()
  return Array.from({ length: Math.max(count, paletteSize) }, (_, i) =>
    i < paletteSize ? `var(--series-${i + 1})` : further(i - paletteSize),
  )
}

function mix(from: unknown, to: unknown, t: number): string {
  const [a, b] = [from, to].map((colour) => themed(`${colour}`)).map((colour) => color(colour)?.formatHex() ?? colour)
  return `color-mix(in srgb, ${b} ${Math.round(Math.max(0, Math.min(1, t)) * 1000) / 10}%, ${a})`
}
