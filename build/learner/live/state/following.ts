import { type Deferred, deferred } from './deferred.ts'
import type { Turns } from './turns.ts'

interface Steps {
  /** Whether the last run that ended had other choices than the reader has now. */
  isBehind(): boolean
  /** Whether the present choices need no run, as the published ones do not. */
  isInstant(): boolean
  /** Runs the lesson with the present choices. */
  step(signal: AbortSignal): Promise<void>
}

/** In milliseconds. A stopped run costs a new worker, which the shortest wait must be worth. */
const wait = { shortest: 400, longestRun: 1500 }

/**
 * How long an outdated run may take in all. One that ends gives the drag results to show, so it gets twice the time of
 * the run before, unless that was too slow to watch anyway.
 */
function patienceAfter(milliseconds: number): number {
  return milliseconds > wait.longestRun ? wait.shortest : Math.max(wait.shortest, 2 * milliseconds)
}

/** Runs the lesson, a step at a time, until it has run with the latest choices. Those in between are skipped. */
export class Following {
  readonly #turns: Turns
  readonly #steps: Steps
  #caughtUp?: Deferred
  /** When the step under way began. */
  #began?: number
  /** The first step also loads the engine, so it is taken for a slow one. */
  #lastDuration = wait.longestRun / 2
  #abandoning?: ReturnType<typeof setTimeout>

  constructor(turns: Turns, steps: Steps) {
    this.#turns = turns
    this.#steps = steps
    // Also after a Check, say, that took a step's turn.
    turns.onidle = () => this.#goOn()
  }

  /** Resolves once the latest choices have been run. */
  follow(): Promise<void> {
    this.#caughtUp ??= deferred()
    const { promise } = this.#caughtUp
    if (this.#began === undefined) this.#goOn()
    else {
      const patience = this.#steps.isInstant() ? wait.shortest : patienceAfter(this.#lastDuration)
      clearTimeout(this.#abandoning)
      this.#abandoning = setTimeout(() => this.#turns.makeWay(), this.#began + patience - performance.now())
    }
    return promise
  }

  #goOn(): void {
    if (!this.#caughtUp) return
    if (this.#steps.isBehind()) this.#turns.take((signal) => this.#step(signal))
    else {
      this.#caughtUp.resolve()
      this.#caughtUp = undefined
    }
  }

  async #step(signal: AbortSignal): Promise<void> {
    const began = performance.now()
    this.#began = began
    try {
      await this.#steps.step(signal)
    } catch (thrown) {
      this.#caughtUp?.reject(thrown)
      this.#caughtUp = undefined
    }
    clearTimeout(this.#abandoning)
    this.#began = undefined
    this.#lastDuration = performance.now() - began
  }
}
