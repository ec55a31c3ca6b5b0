// Tells the page where a long run is. The page cannot ask, since a busy worker reads no messages.
import type { Execution } from '../execution.ts'
import type { CellFrame, FileFrame } from '../program.ts'
import type { Busy } from './messages.ts'
import { page } from './page.ts'
import { framesOf } from './stack.ts'

interface Loop {
  /** How deep it is in its cell's syntax tree. */
  depth: number
  linesAbove: number
  /** Turns from one call of `turned` to the next. */
  stride: number
  calledAt: number
  /** The last beat in which it turned, and how many beats that was after the one before. */
  beat: number
  gap?: number
  stack: FileFrame[]
}

const millisecondsABeat = 50
const longestStride = 1024

// Taken before a lesson can replace them.
const now = performance.now.bind(performance)
const [later, cancel] = [setTimeout.bind(undefined), clearTimeout.bind(undefined)]

/** Only cells compiled with `annotateForReaders` have anything to tell. It returns the function that ends the watch. */
export function watchRun(execution: Execution): () => void {
  const loops = new Map<string, Loop>()
  // Time is counted in beats, so that a pause of the whole worker does not make a loop seem to have ended.
  let beat = 0
  let beatBegan = now()
  let timer = later(whenIdle, millisecondsABeat)

  function report(kind: Busy['kind'], stack: FileFrame[], linesAbove = 0): void {
    const [{ cell, line }, ...callers] = execution.locate(stack) as [CellFrame, ...CellFrame[]]
    page.send({ type: 'busy', kind, frames: [{ cell, line: line && line - linesAbove }, ...callers] })
  }

  /** Blames the outermost loop that keeps turning: those inside it end, and those around it never get their turn. */
  function endBeat(isIdle: boolean): void {
    const turning = [...loops.values()].filter(({ gap, beat: last }) => gap && beat - last <= 2 * gap)
    const [loop] = turning.sort((a, b) => a.stack.length - b.stack.length || a.depth - b.depth)
    const awaiting = isIdle && execution.runtime.fromLastAwait?.(() => new Error())
    if (loop) report('loop', loop.stack, loop.linesAbove)
    else if (awaiting) report('await', framesOf(awaiting).slice(0, 1))
    beat++
    beatBegan = now()
  }

  function whenIdle(): void {
    if (now() - beatBegan >= millisecondsABeat / 2) endBeat(true)
    timer = later(whenIdle, millisecondsABeat)
  }

  execution.runtime.turned = (id, depth, linesAbove) => {
    const time = now()
    const loop = loops.get(id) ?? { depth, linesAbove, stride: 1, calledAt: time, beat, stack: [] }
    loops.set(id, loop)
    if (loop.beat < beat) Object.assign(loop, { gap: beat - loop.beat, beat, stack: framesOf(new Error()) })
    loop.stride = time - loop.calledAt < 1 ? Math.min(2 * loop.stride, longestStride) : 1
    loop.calledAt = time
    if (time - beatBegan >= millisecondsABeat) endBeat(false)
    return loop.stride
  }
  return () => cancel(timer)
}
