import type { Output } from '../recording.ts'
import { joinOutput } from './join-output.ts'
import type { Reply } from './messages.ts'

const burst = 500
const millisecondsBetween = 10
const now = performance.now.bind(performance)
const later = setTimeout.bind(undefined)

/**
 * Sends output as it is printed. A busy loop lets no timer fire, so it is rate-limited by a token bucket: each print
 * goes at once while there are few, and a flood is joined into about a hundred messages a second.
 */
export class OutputStream {
  readonly #send: (reply: Reply) => void
  #waiting: Output[] = []
  #cell = 0
  #allowance = burst
  #last = now()

  constructor(send: (reply: Reply) => void) {
    this.#send = send
  }

  add(cell: number, output: Output): void {
    this.#cell = cell
    const wasEmpty = this.#waiting.length === 0
    joinOutput(this.#waiting, output)
    const time = now()
    this.#allowance = Math.min(burst, this.#allowance + (time - this.#last) / millisecondsBetween)
    this.#last = time
    if (this.#allowance >= 1) {
      this.#allowance--
      this.#flush()
    } else if (wasEmpty) later(() => this.#flush(), millisecondsBetween)
  }

  /** For the end of a cell, whose message has all of its output. */
  drop(): void {
    this.#waiting = []
  }

  #flush(): void {
    if (this.#waiting.length > 0) this.#send({ type: 'outputs', cell: this.#cell, outputs: this.#waiting })
    this.drop()
  }
}
