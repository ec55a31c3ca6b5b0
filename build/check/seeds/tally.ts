import type { Claim, RecordedValue, Recording } from '../../executor/recording.ts'
import type { Diagnostic } from '../../shared/diagnostic.ts'
import type { Rerun } from '../reruns.ts'

export interface ValueTally {
  /** Its text in the lesson as written, if it has one there. */
  written?: string
  /** The values that it took, by their exact form. */
  seen: Map<string, RecordedValue>
}

/** The seeds with which something went wrong, and how it did with the first of them. */
export interface Breaks {
  seeds: number[]
  diagnostic?: Diagnostic
}

export interface ClaimTally extends Breaks {
  text: string
  /** The runs that got as far as making it. */
  runs: number
}

/** What a lesson did under other seeds. Runs may be added in any order. */
export class Tally {
  runs = 0
  readonly values = new Map<string, ValueTally>()
  readonly claims = new Map<string, ClaimTally>()
  /** By the place of the error. */
  readonly errors = new Map<string, Breaks>()
  readonly #written: Recording

  constructor(written: Recording) {
    this.#written = written
    for (const { values, claims } of written.cells) {
      for (const { key, text } of values) this.values.set(key, { written: text, seen: new Map() })
      for (const { text } of claims) this.claims.set(text, { text, runs: 0, seeds: [] })
    }
  }

  add({ seed, recording, diagnostics }: Rerun): void {
    this.runs++
    for (const value of recording.cells.flatMap(({ values }) => values)) {
      const tally = this.values.get(value.key) ?? { seen: new Map() }
      this.values.set(value.key, tally)
      tally.seen.set(value.raw, value)
    }
    for (const [text, broken] of this.#claimsOf(recording)) {
      const tally = this.claims.get(text) ?? { text, runs: 0, seeds: [] }
      this.claims.set(text, tally)
      tally.runs++
      const diagnostic = broken && diagnostics.find(({ claim }) => claim === broken.text)
      if (broken) addBreak(tally, seed, diagnostic)
    }
    const error = diagnostics.find(({ severity, code }) => severity === 'error' && code !== 'false-claim')
    if (!error) return
    const where = `${error.place?.file}:${error.place?.line}`
    const breaks = this.errors.get(where) ?? { seeds: [] }
    this.errors.set(where, breaks)
    addBreak(breaks, seed, error)
  }

  /** Each claim that a run made, under its text in the lesson as written, and how it was false if it ever was. */
  #claimsOf({ cells }: Recording): Map<string, Claim | undefined> {
    const made = new Map<string, Claim | undefined>()
    cells.forEach(({ claims }, cell) => {
      const written = this.#written.cells[cell]?.claims ?? []
      const texts = new Set(written.map(({ text }) => text))
      claims.forEach((claim, index) => {
        // A text with a result in it changes with the seed, so it is known by its position.
        const twin = texts.has(claim.text) || claims.length !== written.length ? claim : (written[index] as Claim)
        made.set(twin.text, made.get(twin.text) ?? (claim.holds ? undefined : claim))
      })
    })
    return made
  }
}

function addBreak(breaks: Breaks, seed: number, diagnostic: Diagnostic | undefined): void {
  const later = breaks.seeds.findLastIndex((other) => other < seed) + 1
  breaks.seeds.splice(later, 0, seed)
  if (later === 0) breaks.diagnostic = diagnostic
}
