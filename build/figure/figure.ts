/** Both texts may hold placeholders. */
export interface FigureOptions {
  caption?: string
  alt?: string
}

/** A drawn figure, as plain JSON. */
export interface Figure extends FigureOptions {
  name: string
  /** Guarded SVG for both themes: colours are `var(--…)`, and ids start with the figure's name. */
  svg: string
  /** The positions, among its `<text>` elements, of those that show a number with a decimal or group mark. */
  numbers?: number[]
}

export type Theme = 'light' | 'dark'

/** Reports something that does not stop the figure from being drawn. */
export type Warn = (message: string, remedy: string) => void
