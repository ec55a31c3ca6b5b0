import { getHeapSpaceStatistics, getHeapStatistics, setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { Worker } from 'node:worker_threads'
import { OUT_OF_MEMORY } from '../protocol.ts'

/** Megabytes of resident memory that the process may have; 0 between lessons. */
const ceiling = new Int32Array(new SharedArrayBuffer(4))

/** A count of the cells that have begun, and the milliseconds that the last may take; 0 if none is running. */
const timeLimit = new Int32Array(new SharedArrayBuffer(8))

/** The key of the global function by which the watchdog interrupts a cell. */
const overdue = 'showwork.overdue'
const millisecondsToFindLoop = 400

// It has a thread of its own because a cell may block the main one for ever.
const script = `
  const { ceiling, timeLimit, parent } = require('node:worker_threads').workerData
  const end = () => process.kill(process.platform === 'win32' ? process.pid : -process.pid, 'SIGKILL')
  // The inspector can run a function on the main thread even in the middle of a loop.
  function interrupt(cell) {
    const expression = 'globalThis[Symbol.for("${overdue}")](' + cell + ')'
    const session = new (require('node:inspector').Session)()
    session.connectToMainThread()
    session.post('Runtime.evaluate', { expression })
  }
  // The first formatter in a process loads ICU's locale data, and Plot would wait for that.
  new Intl.NumberFormat('en-US')
  for (let hasLimitedGrowth = false, cell, due; ; ) {
    Atomics.wait(ceiling, 0, Atomics.load(ceiling, 0), 25)
    if (process.ppid !== parent) end()
    if (cell !== Atomics.load(timeLimit, 0)) {
      cell = Atomics.load(timeLimit, 0)
      due = performance.now() + (Atomics.load(timeLimit, 1) || Infinity)
    }
    if (performance.now() > due && process.features.inspector) {
      interrupt(cell)
      due = performance.now() + ${millisecondsToFindLoop}
    }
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
  const workerData = { ceiling, timeLimit, parent }
  new Worker(script, { eval: true, execArgv: [], stdout: true, stderr: true, workerData }).unref()
}

/** Starts the clock of a cell, or with 0 stops it. */
export function setTimeLimit(seconds: number): void {
  Atomics.store(timeLimit, 1, Math.min(Math.ceil(seconds * 1000), 2 ** 31 - 1))
  Atomics.add(timeLimit, 0, 1)
}

/** `listener` is called when a cell passes its time limit and then at intervals, on top of whatever code is running. */
export function onOverdue(listener: () => void): void {
  const value = (cell: number): unknown => cell === Atomics.load(timeLimit, 0) && listener()
  Object.defineProperty(globalThis, Symbol.for(overdue), { value })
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

/** The process's peak, as far as it is not the running lesson's doing. */
let excusedPeak = 0

/**
 * Lets the process grow by `megabytes`, buffers included. The function returned tells whether it has passed that, which
 * catches a peak too short for the watchdog's polling.
 */
export function limitMemory(megabytes: number): () => boolean {
  excusedPeak = peakMegabytes()
  Atomics.store(ceiling, 0, Math.ceil(residentMegabytes() + megabytes))
  let lastCheck = uptime()
  const bufferLimit = bufferMegabytes() + megabytes
  return () => {
    if (holdsBuffersOver(bufferLimit)) return true
    // `resourceUsage` takes longer than many cells do, and no machine fills memory this fast.
    if (uptime() - lastCheck < megabytes / fastestMegabytesASecond) return false
    lastCheck = uptime()
    return peakMegabytes() > Math.max(Atomics.load(ceiling, 0), excusedPeak)
  }
}

/** Does Showwork's own work in the middle of a lesson, and raises the limit by the memory that this takes. */
export function uncounted<Result>(work: () => Result): Result {
  const [limit, before] = [Atomics.exchange(ceiling, 0, 0), residentMegabytes()]
  try {
    return work()
  } finally {
    excusedPeak = peakMegabytes()
    Atomics.store(ceiling, 0, limit + Math.max(0, Math.ceil(residentMegabytes() - before)))
  }
}

export function liftMemoryLimit(): void {
  Atomics.store(ceiling, 0, 0)
}
