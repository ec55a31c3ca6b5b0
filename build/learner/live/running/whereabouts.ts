import type { CellFrame } from '../../../executor/program.ts'
import type { Busy } from '../../../executor/worker/messages.ts'

/** Where a run that has not ended is. Without a `kind`, only its cell is known. */
export interface Stuck {
  cell: number
  kind?: Busy['kind']
  /** The innermost call first. */
  frames: CellFrame[]
}

const millisecondsUntilSlow = 3000
/** A worker that says nothing for this long has moved on, to code that is not watched. */
const millisecondsUntilStale = 3000
const millisecondsBetweenLooks = 500

/** Follows where one run is. `onSlow` hears of each new place once a cell is slow, and gets nothing when it ends. */
export class Whereabouts {
  readonly #onSlow: (stuck: Stuck | undefined) => void
  #cell = 0
  #latest?: { busy: Busy; at: number }
  #told?: string
  #timer?: ReturnType<typeof setTimeout>

  constructor(onSlow: (stuck: Stuck | undefined) => void = () => {}) {
    this.#onSlow = onSlow
  }

  get stuck(): Stuck {
    const cell = this.#cell
    const { busy, at = 0 } = this.#latest ?? {}
    const isFresh = busy && performance.now() - at < millisecondsUntilStale
    return isFresh ? { cell, kind: busy.kind, frames: busy.frames } : { cell, frames: [{ cell }] }
  }

  began(cell: number): void {
    this.end()
    this.#cell = cell
    this.#latest = undefined
    this.#timer = setTimeout(() => this.#look(), millisecondsUntilSlow)
  }

  heard(busy: Busy): void {
    this.#latest = { busy, at: performance.now() }
  }

  end(): void {
    clearTimeout(this.#timer)
    if (this.#told) this.#onSlow(undefined)
    this.#told = undefined
  }

  #look(): void {
    const { stuck } = this
    const place = JSON.stringify(stuck)
    if (place !== this.#told) this.#onSlow(stuck)
    this.#told = place
    this.#timer = setTimeout(() => this.#look(), millisecondsBetweenLooks)
  }
}
