import * as Library from '@observablehq/plot'

/** One of d3's scales, as Plot hands it to a mark. */
export interface LiveScale {
  (value: unknown): unknown
  type: string
  label?: unknown
  interval?: unknown
  domain(): unknown[]
  bandwidth?(): number
  ticks?(count?: number): unknown[]
  tickFormat?(count?: number, specifier?: unknown): (value: unknown) => string
}

export type Scales = { [name in Library.ScaleName]?: LiveScale } & {
  scales: { [name in Library.ScaleName]?: Library.Scale }
}

export const axisKeys = ['x', 'y', 'fx', 'fy'] as const

/** A mark that draws nothing. It is made without `Mark`'s constructor, which takes a tenth of a millisecond. */
export function silentMark(more: object): Library.Markish {
  const initialize = (): object => ({ channels: {} })
  const mark: object = { facet: 'super', channels: {}, initialize, scale: () => null, render: () => null, ...more }
  return mark as Library.Markish
}

/** The scales of a plot, without drawing it: margins, ticks and colours all depend on their domains. */
export function findScales(options: Library.PlotOptions): Scales {
  const found: { scales?: Scales } = {}
  // Plot has no call for this, so a mark aborts the plot as soon as the scales exist.
  const stop = silentMark({
    initializer(_data: unknown, _facets: unknown, _channels: unknown, scales: Scales) {
      found.scales = scales
      throw found
    },
  })
  const bare = axisKeys.map((key) => [key, { ...options[key], axis: null, grid: null }])
  try {
    Library.plot({ ...options, ...Object.fromEntries(bare), marks: [stop, options.marks] })
  } catch (thrown) {
    if (thrown !== found) throw thrown
  }
  return found.scales as Scales
}
