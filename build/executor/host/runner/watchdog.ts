import { Worker } from 'node:worker_threads'
import { OUT_OF_MEMORY } from '../protocol.ts'

/** Megabytes of resident memory that the process may have; 0 between lessons. */
const ceiling = new Int32Array(new SharedArrayBuffer(4))

// It has a thread of its own because a cell may never give the main one back.
const script = `
  const { ceiling, parent } = require('node:worker_threads').workerData
  const end = () => process.kill(process.platform === 'win32' ? process.pid : -process.pid, 'SIGKILL')
  for (;;) {
    Atomics.wait(ceiling, 0, Atomics.load(ceiling, 0), 25)
    if (process.ppid !== parent) end()
    const limit = Atomics.load(ceiling, 0)
    if (limit > 0 && process.memoryUsage.rss() > limit * 2 ** 20) {
      require('node:fs').writeSync(2, '${OUT_OF_MEMORY}')
      end()
    }
  }`

/** Ends the process when the command is gone, or a lesson passes its memory limit. */
export function startWatchdog(parent: number): void {
  new Worker(script, { eval: true, execArgv: [], stdout: true, stderr: true, workerData: { ceiling, parent } }).unref()
}

const { rss } = process.memoryUsage
const { resourceUsage } = process

export const residentMegabytes = (): number => rss() / 2 ** 20
const peakMegabytes = (): number => resourceUsage().maxRSS / 1024

/**
 * Lets the process grow by `megabytes`, buffers included. The function returned tells whether it has passed that, which
 * catches a peak too short for the watchdog to see.
 */
export function limitMemory(megabytes: number): () => boolean {
  const limit = Math.ceil(residentMegabytes() + megabytes)
  const earlierPeak = peakMegabytes()
  Atomics.store(ceiling, 0, limit)
  return () => peakMegabytes() > Math.max(limit, earlierPeak)
}

export function liftMemoryLimit(): void {
  Atomics.store(ceiling, 0, 0)
}
