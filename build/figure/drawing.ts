import * as Plot from '@observablehq/plot'
import { parseHTML } from 'linkedom/worker'
import type { Figure, FigureOptions, Warn } from './figure.ts'

export { Plot }
export type FigureSource = Plot.PlotOptions | Plot.Markish | Element | string

export const sharedObjects: object[] = []

export function drawFigure(name: string, source: FigureSource, options: FigureOptions, _warn: Warn): Figure {
  if (typeof source === 'string') return { name, ...options, svg: source }
  const { document } = parseHTML('<html></html>')
  return { name, ...options, svg: Plot.plot({ ...(source as Plot.PlotOptions), document }).outerHTML }
}
