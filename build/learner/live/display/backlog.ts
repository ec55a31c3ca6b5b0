/** Work in small steps, between which the page may do something else. */
export type Steps = Generator<void, void>

/** A part of an output that is not yet up to date, small enough for one frame. */
export interface Piece {
  /** Its first and last elements. One that is not on the page yet has none. */
  span: (Element | undefined)[]
  steps: Steps
}

/** Takes the pieces of an output, in place of any that it had. */
export type Schedule = (output: object, pieces: Piece[]) => void

/** Takes a step, and more until `deadline`. Returns whether that was all. */
export function advance(steps: Steps, deadline = Number.POSITIVE_INFINITY): boolean {
  do {
    if (steps.next().done) return true
  } while (performance.now() < deadline)
  return false
}

export const atOnce: Schedule = (_output, pieces) => {
  for (const { steps } of pieces) advance(steps)
}

// biome-ignore lint/correctness/useYield: it has one step.
export function* inOneStep(work: () => void): Steps {
  work()
}

/** With a margin, for what a change of height or a scroll brings into view. */
export function isOnScreen(first: Element | undefined, last = first): boolean {
  if (!first || !last || first.getClientRects().length === 0) return false
  const margin = innerHeight / 4
  return first.getBoundingClientRect().top < innerHeight + margin && last.getBoundingClientRect().bottom > -margin
}

/** What outputs have still to show. */
export class Backlog {
  readonly #pieces = new Map<object, Set<Piece>>()

  readonly schedule: Schedule = (output, pieces) => {
    for (const { steps } of this.#pieces.get(output) ?? []) steps.return()
    this.#pieces.set(output, new Set(pieces))
  }

  get isEmpty(): boolean {
    return this.#pieces.size === 0
  }

  showOnScreen(): void {
    // All are measured before any changes, which takes one layout.
    const waiting = [...this.#pieces.values()].flatMap((pieces) => [...pieces].map((piece) => ({ piece, pieces })))
    for (const { piece, pieces } of waiting.filter(({ piece }) => isOnScreen(piece.span[0], piece.span[1]))) {
      advance(piece.steps)
      pieces.delete(piece)
    }
  }

  show(deadline = Number.POSITIVE_INFINITY): void {
    for (const [output, pieces] of this.#pieces) {
      for (const piece of pieces) {
        if (performance.now() >= deadline || !advance(piece.steps, deadline)) return
        pieces.delete(piece)
        // Layout costs more than the change itself, so it is made to count against the deadline.
        if (Number.isFinite(deadline)) document.body.getBoundingClientRect()
      }
      this.#pieces.delete(output)
    }
  }
}
