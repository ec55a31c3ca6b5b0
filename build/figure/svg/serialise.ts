import type { Warn } from '../figure.ts'
import { checkSize } from '../limit.ts'
import { themed, warnOfVanishing } from './colours.ts'
import { lines, openRoot } from './markup.ts'
import type { SvgElement } from './tree.ts'

/**
 * Guarded and themed SVG, with one element a line. A text stays on one line with its <tspan>s.
 * `keepsColour` exempts a colour from theming: a scheme would lose its order if one of its steps changed.
 */
export function serialise(
  tree: SvgElement,
  name: string,
  warn: Warn,
  keepsColour?: (colour: string) => boolean,
): string {
  const colours = new Map<string, string>()
  function paint(colour: string): string {
    if (keepsColour?.(colour)) return colour
    if (!colours.has(colour)) colours.set(colour, themed(colour))
    return colours.get(colour) ?? colour
  }
  const { start, scope, children } = openRoot(tree, name, { paint, step: themed })
  const svg = `${start}>${lines(children, scope)}\n</svg>`
  scope.ids.checkAllDefined()
  checkSize(svg)
  warnOfVanishing(colours.values(), warn)
  return svg
}
