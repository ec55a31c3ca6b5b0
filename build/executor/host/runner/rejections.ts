import { nodeProcess } from './process.ts'

const NativePromise = Promise
const markers = new WeakMap<object, () => void>()

/** Calls `report` for a promise that failed with nobody waiting for it. */
export function observeRejections(report: (reason: unknown) => void): void {
  nodeProcess.on('unhandledRejection', (reason, promise) => {
    const reached = markers.get(promise)
    if (reached) reached()
    else report(reason)
  })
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
