import type { FileFrame } from '../../program.ts'
import { tookTooLong } from '../limits.ts'
import { LoopFinder } from './loop-finder.ts'
import { nodeProcess, session, unobserved } from './session.ts'
import { framesOf } from './stack.ts'
import { onOverdue, setTimeLimit } from './watchdog.ts'

/** Set once the cell that is running has passed its limit. From then on it runs only to show where it is stuck. */
let finder: LoopFinder | undefined
/** On a busy machine, starting the debugger may take all the time until the next interrupt. */
let searchingUntil = 0
const leastSecondsToSearch = 0.2

/** Gives the cell that begins now `seconds`, or with 0 lifts the limit. */
export function limitTime(seconds: number): void {
  if (finder) stop(finder.frames())
  setTimeLimit(seconds)
}

onOverdue(() => {
  if (nodeProcess.uptime() < searchingUntil) return
  if (finder) stop(finder.frames())
  searchingUntil = Number.POSITIVE_INFINITY
  const stack = framesOf(new Error())
  finder = unobserved(() => new LoopFinder(stack))
  searchingUntil = nodeProcess.uptime() + leastSecondsToSearch
})

function stop(frames: FileFrame[]): void {
  const current = session()
  current?.abort(current.execution.endedAt(frames, tookTooLong(current.job)))
}
