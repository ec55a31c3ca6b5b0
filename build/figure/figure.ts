/** A drawn figure, as plain JSON. */
export interface Figure {
  name: string
  /** Captions and alt texts are as the cell gave them, so they may hold placeholders. */
  caption?: string
  alt?: string
  /** Guarded SVG for both themes: colours are `var(--…)`, and ids start with the figure's name. */
  svg: string
}

export type Theme = 'light' | 'dark'

export interface FigureOptions {
  caption?: string
  alt?: string
}

/** Reports something that does not stop the figure from being drawn. */
export type Warn = (message: string, remedy: string) => void
