import type { CellResult, FigureOutput } from '../../../executor/recording.ts'
import { valueText } from '../../../join/fill.ts'
import { all } from '../../../theme/client/dom.ts'
import type { ReadersValue } from '../../homework/number-quiz.ts'
import { marksAt } from '../../page-marks.ts'
import type { ReadersResults } from '../state/readers-results.ts'
import { type Backlog, isOnScreen, type Steps } from './backlog.ts'
import { withheldKeys } from './covers.ts'
import type { Numbers } from './numbers.ts'
import { OutputArea } from './outputs.ts'
import { FigureView } from './views/figure.ts'

const figuresOf = ({ outputs }: CellResult): FigureOutput[] => outputs.filter((output) => output.kind === 'figure')

/** Shows the outputs, figures and values of the lesson's own cells: either the published ones or the reader's. */
export class PageResults {
  readonly #results: ReadersResults
  readonly #numbers: Numbers
  readonly #backlog: Backlog
  readonly #areas = new Map<number, OutputArea>()
  /** Figures that stand apart from their cells. */
  readonly #placed = new Map<string, FigureView>()
  /** Whether the page shows a reader's run that has ended. */
  #isFinal = false

  constructor(results: ReadersResults, numbers: Numbers, backlog: Backlog) {
    this.#results = results
    this.#numbers = numbers
    this.#backlog = backlog
    this.#readPage()
  }

  /** Puts the published results back for `change` to rewrite, and takes them as they then are. */
  rewritePublished(change: () => void): void {
    this.show(false, true)
    this.#backlog.show()
    change()
    this.#readPage()
  }

  #readPage(): void {
    const numbers = this.#numbers
    const { schedule } = this.#backlog
    for (const area of all('[data-cell]:not([data-role]) .outputs')) {
      const position = Number(area.closest<HTMLElement>('[data-cell]')?.dataset.cell)
      this.#areas.set(position, new OutputArea(area, numbers, true, schedule))
    }
    for (const figure of all('[data-figure]:not(.outputs *)')) {
      this.#placed.set(
        figure.dataset.figure as string,
        new FigureView({ numbers, schedule, compares: true, marks: () => marksAt(figure) }, figure),
      )
    }
  }

  /** For a run that is under way. `isWhole` is false while the cell is still running. */
  showCell(position: number, result: CellResult, isWhole: boolean): void {
    this.#numbers.values = this.#results.values
    this.#showOutputs(position, result, isWhole)
    this.#isFinal = false
    if (result.values.length > 0) this.showNumbers()
    this.#backlog.show()
  }

  /** Makes the drawings that are on the screen, without showing them. */
  *prepare(cells: ReadonlyMap<number, CellResult>): Steps {
    for (const [position, result] of cells) {
      for (const output of figuresOf(result)) {
        const view = this.#placed.get(output.name) ?? this.#areas.get(position)?.figure(output.name)
        if (view && isOnScreen(view.element)) yield* view.prepare(output)
      }
    }
  }

  /**
   * Shows the results of a run that has ended. What it did not reach is the published result, marked as stale.
   * Outputs are left to the backlog.
   */
  show(isYours: boolean, isQuiet = false): void {
    const { values, unfinished, isEmpty } = this.#results
    const isFinal = isYours && !isEmpty
    const cells = new Map(isFinal ? [...this.#results.cells].filter(([position]) => position !== unfinished) : [])
    const drawn = new Set([...cells.values()].flatMap(figuresOf).map(({ name }) => name))
    this.#numbers.values = isFinal ? values : new Map()
    for (const [position, result] of cells) this.#showOutputs(position, result, true)
    for (const [position, area] of this.#areas) if (!cells.has(position)) area.restore(isFinal)
    for (const [name, view] of this.#placed) if (!drawn.has(name)) view.restore(isFinal)
    this.#isFinal = isFinal
    this.showNumbers(isQuiet)
  }

  showNumbers(isQuiet = false): void {
    const withheld = this.#numbers.values.size > 0 ? withheldKeys(this.#results.cells) : undefined
    this.#numbers.show({ isFinal: this.#isFinal, isQuiet, withheld })
    const { values } = this.#numbers
    const detail: ReadersValue = (name) => {
      const text = withheld?.has(name.key) ? undefined : valueText(name, values)
      return text === undefined ? undefined : { text, raw: values.get(name.key)?.raw }
    }
    dispatchEvent(new CustomEvent('sw:values', { detail }))
  }

  #showOutputs(position: number, result: CellResult, isWhole: boolean): void {
    this.#areas.get(position)?.show(result, this.#placed, isWhole)
    for (const output of figuresOf(result)) this.#placed.get(output.name)?.show(output)
  }
}
