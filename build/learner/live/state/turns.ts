/** The reason of an abort that makes way for another run. The reader's Stop has none of its own. */
const madeWay = Symbol()

export const hasMadeWay = (signal: AbortSignal): boolean => signal.reason === madeWay

/** Lets one action run the lesson at a time. */
export class Turns {
  /** Called when an action has ended and none is waiting. */
  onidle?: () => void
  #latest: Promise<unknown> = Promise.resolve()
  #running = new AbortController()

  /** Stops the action before it, and waits until that has been reported. It is dropped if another comes meanwhile. */
  take(action: (signal: AbortSignal) => Promise<void>): Promise<void> {
    this.makeWay()
    const running = new AbortController()
    this.#running = running
    const turn = this.#latest.then(() => (running.signal.aborted ? undefined : action(running.signal)))
    this.#latest = turn.catch(() => {}).then(() => this.#running === running && this.onidle?.())
    return turn
  }

  makeWay(): void {
    this.#running.abort(madeWay)
  }

  stop(): void {
    this.#running.abort()
  }
}
