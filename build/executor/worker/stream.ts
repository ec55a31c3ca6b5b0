import type { Output } from '../recording.ts'
import { joinOutput } from './join-output.ts'
import { page } from './page.ts'

const burst = 500
const millisecondsBetween = 10
const now = performance.now.bind(performance)
const later = setTimeout.bind(undefined)

let waiting: Output[] = []
let waitingCell = 0
let allowance = burst
let lastPrint = now()

/**
 * Sends output as it is printed. A busy loop lets no timer fire, so it is rate-limited by a token bucket: each print
 * goes at once while there are few, and a flood is joined into about a hundred messages a second.
 */
export function streamOutput(cell: number, output: Output): void {
  waitingCell = cell
  const wasEmpty = waiting.length === 0
  joinOutput(waiting, output)
  const time = now()
  allowance = Math.min(burst, allowance + (time - lastPrint) / millisecondsBetween)
  lastPrint = time
  if (allowance >= 1) {
    allowance--
    flush()
  } else if (wasEmpty) later(flush, millisecondsBetween)
}

/** For the end of a cell, whose message has all of its output. */
export function dropWaitingOutput(): void {
  waiting = []
}

function flush(): void {
  if (waiting.length > 0) page.send({ type: 'outputs', cell: waitingCell, outputs: waiting })
  waiting = []
}
