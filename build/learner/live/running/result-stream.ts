import type { CellResult, Output } from '../../../executor/recording.ts'
import { joinOutput } from '../../../executor/worker/join-output.ts'
import type { Reply, VariableView } from '../../../executor/worker/messages.ts'

export interface Listener {
  /** `isWhole` is false while the cell is still running. */
  result(cell: number, result: CellResult, isWhole: boolean): void
  variables(cell: number, variables: VariableView): void
}

const millisecondsBetweenDraws = 100

/** Collects one run's messages into results. Partial ones are throttled, so that the page stays responsive. */
export class ResultStream {
  readonly results: CellResult[] = []
  /** The cell that is running, or was last. */
  cell = 0
  readonly #listener: Listener
  #timer?: ReturnType<typeof setTimeout>
  #isWaiting = false
  #nextDraw = 0
  /** How many cells have ended. */
  #ended = 0

  constructor(listener: Listener) {
    this.#listener = listener
  }

  receive(reply: Reply): void {
    if (reply.type === 'began') this.cell = reply.cell
    // What comes after a cell's end is sent again, with its whole result, when the run ends.
    else if (reply.type === 'outputs' && this.cell >= this.#ended) this.#append(reply.outputs)
  }

  end(cell: number, result: CellResult, variables?: VariableView): void {
    if (cell === this.cell) {
      clearTimeout(this.#timer)
      this.#isWaiting = false
      this.#ended = cell + 1
    }
    this.results[cell] = result
    this.#listener.result(cell, result, true)
    if (variables) this.#listener.variables(cell, variables)
  }

  /** Passes on the partial result that is waiting. */
  flush(): void {
    clearTimeout(this.#timer)
    const result = this.results[this.cell]
    if (!this.#isWaiting || !result) return
    this.#isWaiting = false
    const start = performance.now()
    this.#listener.result(this.cell, result, false)
    this.#nextDraw = performance.now() + Math.max(millisecondsBetweenDraws, 4 * (performance.now() - start))
  }

  #append(outputs: Output[]): void {
    const result = this.results[this.cell] ?? { outputs: [], values: [], claims: [] }
    this.results[this.cell] = result
    for (const output of outputs) joinOutput(result.outputs, output)
    if (this.#isWaiting) return
    this.#isWaiting = true
    // A quick cell ends within the wait, and so is drawn once.
    this.#timer = setTimeout(() => this.flush(), Math.max(30, this.#nextDraw - performance.now()))
  }
}
