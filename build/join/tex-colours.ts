// TeX's colours are meant for white paper, so each gets a twin for the dark theme.
import { color, lab, rgb } from 'd3-color'

/** As in figures. */
const themed: Record<string, string> = { '#000000': 'var(--ink)', '#ffffff': 'var(--paper)' }

/** The darker a colour, the more it stands out on paper, and so the lighter its twin. None is below 60 of 100. */
function inTheDark(colour: string): string {
  const given = color(colour)?.rgb()
  if (given?.opacity !== 1) return colour
  const wanted = 91 - lab(given).l / 2
  let twin = given
  const paler = (channel: number): number => channel + (255 - channel) / 16
  while (lab(twin).l < wanted) twin = rgb(paler(twin.r), paler(twin.g), paler(twin.b))
  return themed[given.formatHex()] ?? twin.formatHex()
}

const inBoth = (colour: string): string => `light-dark(${colour},${inTheDark(colour)})`

/** A browser that lacks `light-dark` keeps the first colour. */
export function withThemedColours(mathml: string): string {
  return mathml.replace(/<[^>]*color[^>]*>/g, (tag) =>
    tag
      .replace(/(?<=[";])color:([#\w]+);/, (own, colour) => `${own}color:${inBoth(colour)};`)
      .replace(/(?<= mathcolor=")[#\w]+/, inBoth),
  )
}
