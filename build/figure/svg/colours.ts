import { color, type HSLColor, type RGBColor, rgb } from 'd3'
import type { Theme, Warn } from '../figure.ts'
import { palette } from '../palette.ts'

/** The contrast ratio with the background below which a colour is nearly invisible. */
const vanishing = 1.5

/** WCAG's contrast ratio, from 1 to 21. */
export function contrast(first: string, second: string): number {
  const [a, b] = [luminance(rgb(first)) + 0.05, luminance(rgb(second)) + 0.05]
  return Math.max(a / b, b / a)
}

function luminance({ r, g, b }: RGBColor): number {
  const linear = (byte: number): number => (byte <= 10 ? byte / 3294.6 : ((byte / 255 + 0.055) / 1.055) ** 2.4)
  return 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b)
}

/** d3 reads `rgb()` and `hsl()` only with commas. */
function parsedColour(colour: string): RGBColor | HSLColor | null {
  return color(colour.replace(/^(rgb|hsl)\(\s*([\d.%]+)(?:deg)? +([\d.%]+) +([\d.%]+)\s*\)$/i, '$1($2,$3,$4)'))
}

/** Plain black and white become `--ink` and `--paper`. Other colours come back as they are. */
export function themed(colour: string): string {
  if (colour.toLowerCase() === 'currentcolor') return 'currentColor'
  const parsed = parsedColour(colour)
  const hex = parsed?.opacity === 1 ? parsed.formatHex() : undefined
  return hex === '#000000' ? 'var(--ink)' : hex === '#ffffff' ? 'var(--paper)' : colour
}

/** One warning a theme, for the literal colours that cannot be told from its background. */
export function warnOfVanishing(colours: Iterable<string>, warn: Warn): void {
  const literals = [...colours].filter((colour) => (parsedColour(colour)?.opacity ?? 0) > 0)
  for (const theme of ['light', 'dark'] satisfies Theme[]) {
    const paper = `${palette[theme]['--paper']}`
    const faint = literals.filter((colour) => contrast(`${parsedColour(colour)}`, paper) < vanishing)
    if (faint.length === 0) continue
    const list = faint.slice(0, 3).join(', ') + (faint.length > 3 ? ` and ${faint.length - 3} more` : '')
    warn(
      `The ${faint.length > 1 ? `colours ${list} vanish` : `colour ${list} vanishes`} against the ${theme} theme's background.`,
      'Use a colour that follows the theme: `var(--series-1)` to `var(--series-8)`, `var(--ink)` or `var(--muted)`.',
    )
  }
}
