import type { Theme } from '../figure/figure.ts'
import { palette } from '../figure/palette.ts'

/** The colours that the page has beyond those that it shares with figures. */
const roles: Record<string, Record<Theme, string>> = {
  '--surface': { light: '#f5f3ee', dark: '#1e2128' },
  '--backing': { light: '#0000', dark: '#f5f3ee' },
  '--line': { light: '#e3e0d8', dark: '#31353e' },
  '--accent': { light: '#1c5fb0', dark: '#8ab8f5' },
  '--highlight': { light: '#fdf0c5', dark: '#39300f' },
  '--good': { light: '#1a7046', dark: '#72cf9d' },
  '--caution': { light: '#915408', dark: '#eab566' },
  '--bad': { light: '#b3302c', dark: '#f4948c' },
  '--keyword': { light: '#8a3a9e', dark: '#d4a3ee' },
}

export function declarations(theme: Theme, isWanted: (name: string) => boolean = () => true): string {
  const own = Object.entries(roles).map(([name, values]) => [name, values[theme]] as const)
  const shown = ['light', 'dark'].map((when) => [`--if-${when}`, theme === when ? 'inline' : 'none'] as const)
  return [['color-scheme', theme] as const, ...Object.entries(palette[theme]), ...own, ...shown]
    .flatMap(([name, value]) => (isWanted(name) ? `${name}:${value}` : []))
    .join(';')
}

/** The colours of figures' series, or all the others. Dark applies to screens alone, so that a page prints light. */
export function colorTokens(ofSeries: boolean): string {
  const isWanted = (name: string): boolean => name.startsWith('--series-') === ofSeries
  const dark = declarations('dark', isWanted)
  return (
    `:root{${declarations('light', isWanted)}}` +
    `@media screen{[data-theme=dark]:root{${dark}}` +
    `@media(prefers-color-scheme:dark){:root:not([data-theme=light]){${dark}}}}`
  )
}
