import type { CellResult, RecordedValue } from '../../executor/recording.ts'
import { all, make } from '../page/dom.ts'
import { figureOf } from './figure.ts'
import { OutputArea } from './outputs.ts'
import type { Tools } from './tools.ts'
import { say } from './words.ts'

/** What the lesson's cells have on the page: either as published, or as the reader's latest run left them. */
export class Results {
  readonly #tools: Tools
  readonly #areas = new Map<number, OutputArea>()
  /** Figures that stand apart from their cells. */
  readonly #placed = new Map<string, { published: HTMLElement; shown: HTMLElement }>()
  #cells = new Map<number, CellResult>()
  #values = new Map<string, RecordedValue>()
  /** Whether what the run did not reach may differ from the published. */
  #leavesStale = false

  constructor(tools: Tools) {
    this.#tools = tools
    for (const area of all('[data-cell]:not([data-role]) .outputs')) {
      this.#areas.set(Number(area.closest<HTMLElement>('[data-cell]')?.dataset.cell), new OutputArea(area, tools, true))
    }
    for (const figure of all('[data-figure]:not(.outputs *)')) {
      this.#placed.set(figure.dataset.figure as string, { published: figure, shown: figure })
    }
  }

  /** By position: those cells that the latest run reached. */
  get cells(): ReadonlyMap<number, CellResult> {
    return this.#cells
  }

  /** The last run's results stay on the page until they are replaced, so that nothing flickers. */
  begin(): void {
    this.#cells = new Map()
  }

  update(position: number, result: CellResult, isWhole: boolean): void {
    this.#cells.set(position, result)
    for (const value of result.values) this.#values.set(value.key, value)
    if (result.values.length > 0) this.#tools.numbers.show(this.#values)
    this.#draw(position, result, isWhole)
  }

  finish(leavesStale: boolean): void {
    this.#leavesStale = leavesStale
    this.#values = new Map([...this.#cells.values()].flatMap(({ values }) => values.map((value) => [value.key, value])))
    const drawn = [...this.#cells.values()].flatMap(({ outputs }) =>
      outputs.flatMap((output) => (output.kind === 'figure' ? output.name : [])),
    )
    for (const [position, area] of this.#areas) if (!this.#cells.has(position)) area.restore(leavesStale)
    for (const [name, { published }] of this.#placed) {
      if (!drawn.includes(name)) this.#place(name, leavesStale ? staleCopy(published) : published)
    }
    this.#tools.numbers.show(this.#values, leavesStale)
    // An alt text may show a value that a later cell recorded.
    for (const [position, result] of this.#cells) {
      if (result.outputs.some((output) => output.kind === 'figure' && (output.alt ?? output.caption)?.includes('{{')))
        this.#draw(position, result, true)
    }
    this.#tools.numbers.show(this.#values, leavesStale)
  }

  showYours(): void {
    for (const [position, result] of this.#cells) this.#draw(position, result, true)
    this.finish(this.#leavesStale)
  }

  showPublished(): void {
    for (const area of this.#areas.values()) area.restore()
    for (const [name, { published }] of this.#placed) this.#place(name, published)
    this.#tools.numbers.show(new Map())
  }

  forget(): void {
    this.#cells = new Map()
    this.#values = new Map()
    this.showPublished()
  }

  #draw(position: number, result: CellResult, isWhole: boolean): void {
    this.#areas.get(position)?.show(result, this.#placed, isWhole)
    for (const output of result.outputs) {
      const published = output.kind === 'figure' && this.#placed.get(output.name)?.published
      if (published) this.#place(output.name, figureOf(output, published, this.#tools))
    }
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
