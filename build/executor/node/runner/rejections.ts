import { setImmediate } from 'node:timers'
import type { Run } from '../../program.ts'
import { nodeProcess, retire, session } from './session.ts'

const NativePromise = Promise
/** The rejections that `rejectionsReported` is waiting for. */
const markers = new WeakMap<object, () => void>()
/** Unhandled rejections, each with the run as it would end because of that. */
const unhandled = new Map<Promise<unknown>, Run>()

/** As in a module, a later cell may still handle a rejection, until the event loop turns or the lesson ends. */
export function observeRejections(): void {
  nodeProcess.on('unhandledRejection', (reason, promise) => {
    const reached = markers.get(promise)
    const current = session()
    if (reached) reached()
    else {
      retire('leaves a promise to fail with nothing awaiting it')
      if (!current) return
      unhandled.set(promise, current.execution.endedBy(reason, 'A promise failed with nothing awaiting it. '))
      setImmediate(failIfUnhandled)
    }
  })
  nodeProcess.on('rejectionHandled', (promise) => unhandled.delete(promise))
}

export function failIfUnhandled(): void {
  for (const run of unhandled.values()) session()?.abort(run)
}

/**
 * Resolves once every rejection so far has been reported, so that it is blamed on its own cell. Node reports them in
 * order, so this waits for one of our own. Unlike `setImmediate`, that lets no timer fire before the next cell.
 */
export function rejectionsReported(): Promise<void> {
  return new NativePromise((resolve) => {
    const { nextTick } = nodeProcess
    // From `nextTick`, so that it comes after the rejections that the cell's pending microtasks will cause.
    nextTick(() => markers.set(new NativePromise((_, reject) => reject()), resolve))
  })
}
