import { getHeapSpaceStatistics, getHeapStatistics, setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { Worker } from 'node:worker_threads'
import { OUT_OF_MEMORY } from '../protocol.ts'

/** Megabytes of resident memory that the process may have; 0 between lessons. */
const ceiling = new Int32Array(new SharedArrayBuffer(4))

// It has a thread of its own because a cell may block the main one for ever.
const script = `
  const { ceiling, parent } = require('node:worker_threads').workerData
  const end = () => process.kill(process.platform === 'win32' ? process.pid : -process.pid, 'SIGKILL')
  for (let hasLimitedGrowth = false; ; ) {
    Atomics.wait(ceiling, 0, Atomics.load(ceiling, 0), 25)
    if (process.ppid !== parent) end()
    const limit = Atomics.load(ceiling, 0) * 2 ** 20
    const used = limit > 0 ? process.memoryUsage.rss() : 0
    // Left alone, V8 lets garbage grow to several times what is in use, and that should not count against a lesson.
    if (used > limit / 3 && !hasLimitedGrowth) {
      require('node:v8').setFlagsFromString('--heap-growing-percent=20')
      hasLimitedGrowth = true
    }
    if (used > limit) {
      require('node:fs').writeSync(2, '${OUT_OF_MEMORY}')
      end()
    }
  }`

/** Kills the process group when the command is gone, or a lesson passes its memory limit. */
export function startWatchdog(parent: number): void {
  new Worker(script, { eval: true, execArgv: [], stdout: true, stderr: true, workerData: { ceiling, parent } }).unref()
}

const { rss } = process.memoryUsage
const { resourceUsage, uptime } = process

const residentMegabytes = (): number => rss() / 2 ** 20
const peakMegabytes = (): number => resourceUsage().maxRSS / 1024

/** V8's young generation does not count. No lesson's data stays there, and in Node 24 it grows to over 100 MB. */
export function holdsOver(megabytes: number): boolean {
  if (residentMegabytes() < megabytes) return false
  const young = getHeapSpaceStatistics().find(({ space_name }) => space_name === 'new_space')
  return residentMegabytes() - (young?.physical_space_size ?? 0) / 2 ** 20 >= megabytes
}

const bufferMegabytes = (): number => getHeapStatistics().external_memory / 2 ** 20

/** A buffer is not resident until it is written to, so buffers are also counted by their size. Garbage is not. */
function holdsBuffersOver(megabytes: number): boolean {
  if (bufferMegabytes() <= megabytes) return false
  setFlagsFromString('--expose-gc')
  // The second collection waits for the buffers that the first one found.
  runInNewContext('gc(); gc()')
  return bufferMegabytes() > megabytes
}

const fastestMegabytesASecond = 50_000

/**
 * Lets the process grow by `megabytes`, buffers included. The function returned tells whether it has passed that, which
 * catches a peak too short for the watchdog's polling.
 */
export function limitMemory(megabytes: number): () => boolean {
  const limit = Math.ceil(residentMegabytes() + megabytes)
  const earlierPeak = peakMegabytes()
  Atomics.store(ceiling, 0, limit)
  let lastCheck = uptime()
  const bufferLimit = bufferMegabytes() + megabytes
  return () => {
    if (holdsBuffersOver(bufferLimit)) return true
    // `resourceUsage` takes longer than many cells do, and no machine fills memory this fast.
    if (uptime() - lastCheck < megabytes / fastestMegabytesASecond) return false
    lastCheck = uptime()
    return peakMegabytes() > Math.max(limit, earlierPeak)
  }
}

export function liftMemoryLimit(): void {
  Atomics.store(ceiling, 0, 0)
}
