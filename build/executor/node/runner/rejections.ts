import { setImmediate } from 'node:timers'
import type { Run } from '../../program.ts'
import { nodeProcess } from './process.ts'
import { retire, session } from './session.ts'

const NativePromise = Promise
const markers = new WeakMap<object, () => void>()
/** Promises that have failed with nobody waiting for them, each with the run as it would end because of that. */
const neglected = new Map<Promise<unknown>, Run>()

/** As in a module, a later cell may still see to a failed promise, until the lesson waits for something or ends. */
export function observeRejections(): void {
  nodeProcess.on('unhandledRejection', (reason, promise) => {
    const reached = markers.get(promise)
    const current = session()
    if (reached) reached()
    else {
      retire('leaves a promise to fail with nothing awaiting it')
      if (!current) return
      neglected.set(promise, current.execution.endedBy(reason, 'A promise failed with nothing awaiting it. '))
      setImmediate(failIfNeglected)
    }
  })
  nodeProcess.on('rejectionHandled', (promise) => neglected.delete(promise))
}

export function failIfNeglected(): void {
  for (const run of neglected.values()) session()?.abort(run)
}

/**
 * Resolves once every rejection so far has been reported, so that it is blamed on its own cell. Node reports them in
 * order, and waiting for one of our own gives timers no chance to race the next cell.
 */
export function rejectionsReported(): Promise<void> {
  return new NativePromise((resolve) => {
    const { nextTick } = nodeProcess
    // From a tick, so that it comes after the rejections that the cell's pending microtasks will cause.
    nextTick(() => markers.set(new NativePromise((_, reject) => reject()), resolve))
  })
}
