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

/** A mark that draws nothing, and is told the scales once all others are set up. */
export function observer(see: (scales: Scales, context: Library.Context) => void, options?: object): Library.Markish {
  return Library.frame({
    ...options,
    facet: 'super',
    render(_index, scales, _values, _dimensions, context) {
      see(scales as unknown as Scales, context)
      return null
    },
  })
}

/** The scales of a plot, without drawing it: margins, ticks and colours all depend on their domains. */
export function survey(options: Library.PlotOptions): Scales {
  const found: { scales?: Scales } = {}
  const stop = Library.frame({
    facet: 'super',
    initializer(_data, _facets, _channels, scales) {
      found.scales = scales as unknown as Scales
      throw found
    },
  })
  const bare = (['x', 'y', 'fx', 'fy'] as const).map((key) => [key, { ...options[key], axis: null, grid: null }])
  try {
    Library.plot({ ...options, ...Object.fromEntries(bare), marks: [stop, options.marks] })
  } catch (thrown) {
    if (thrown !== found) throw thrown
  }
  return found.scales as Scales
}
