import type { CellResult } from '../../../executor/recording.ts'
import { all, make } from '../../../theme/client/dom.ts'
import type { ReadersResults } from '../state/readers-results.ts'
import { say } from '../words.ts'
import { figureOf } from './figure.ts'
import type { Numbers } from './numbers.ts'
import { OutputArea } from './outputs.ts'

/** Shows the outputs, figures and values of the lesson's own cells: either the published ones or the reader's. */
export class PageResults {
  readonly #results: ReadersResults
  readonly #numbers: Numbers
  readonly #areas = new Map<number, OutputArea>()
  /** Figures that stand apart from their cells. */
  readonly #placed = new Map<string, { published: HTMLElement; shown: HTMLElement }>()

  constructor(results: ReadersResults, numbers: Numbers) {
    this.#results = results
    this.#numbers = numbers
    for (const area of all('[data-cell]:not([data-role]) .outputs')) {
      const position = Number(area.closest<HTMLElement>('[data-cell]')?.dataset.cell)
      this.#areas.set(position, new OutputArea(area, numbers, true))
    }
    for (const figure of all('[data-figure]:not(.outputs *)')) {
      this.#placed.set(figure.dataset.figure as string, { published: figure, shown: figure })
    }
  }

  /** `isWhole` is false while the cell is still running. */
  showCell(position: number, result: CellResult, isWhole: boolean): void {
    if (result.values.length > 0) this.#numbers.show(this.#results.values)
    this.#areas.get(position)?.show(result, this.#placed, isWhole)
    for (const output of result.outputs) {
      const published = output.kind === 'figure' && this.#placed.get(output.name)?.published
      if (published) this.#place(output.name, figureOf(output, published, this.#numbers))
    }
  }

  /** What the run did not reach goes back to the published result, marked as stale. */
  showEnd(): void {
    const { cells, values } = this.#results
    const figuresOf = ({ outputs }: CellResult) => outputs.filter((output) => output.kind === 'figure')
    const drawn = new Set([...cells.values()].flatMap(figuresOf).map(({ name }) => name))
    for (const [position, area] of this.#areas) if (!cells.has(position)) area.restore(true)
    for (const [name, { published }] of this.#placed) if (!drawn.has(name)) this.#place(name, staleCopy(published))
    this.#numbers.show(values, true)
    // An alt text may show a value that a later cell recorded.
    for (const [position, result] of cells) {
      if (figuresOf(result).some(({ alt, caption }) => (alt ?? caption)?.includes('{{')))
        this.showCell(position, result, true)
    }
    this.#numbers.show(values, true)
  }

  showYours(): void {
    for (const [position, result] of this.#results.cells) this.showCell(position, result, true)
    this.showEnd()
  }

  showPublished(): void {
    for (const area of this.#areas.values()) area.restore()
    for (const [name, { published }] of this.#placed) this.#place(name, published)
    this.#numbers.show(new Map())
  }

  #place(name: string, figure: HTMLElement): void {
    const entry = this.#placed.get(name)
    if (!entry || entry.shown === figure) return
    entry.shown.replaceWith(figure)
    entry.shown = figure
  }
}

function staleCopy(figure: HTMLElement): HTMLElement {
  const copy = figure.cloneNode(true) as HTMLElement
  copy.classList.add('stale')
  copy.prepend(make('p', 'aside', say('liveStale')))
  return copy
}
