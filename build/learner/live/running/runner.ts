import type { SourceCell } from '../../../executor/program.ts'
import type { Reply, WorkerPart } from '../../../executor/worker/messages.ts'
import type { Ending, Outcome } from '../state/outcome.ts'
import { type Listener, ResultStream } from './result-stream.ts'
import { BlockedByCsp, close, send, type Workers } from './workers.ts'

export interface Job {
  cells: SourceCell[]
  /** The cells whose variables are wanted. */
  watched: number[]
  parts: WorkerPart[]
}

export interface RunListener extends Listener {
  /** The run starts, or starts again with a part that it lacked. It waits for this. */
  starting(parts: ReadonlySet<WorkerPart>): Promise<void>
}

type Lack = Reply & { type: 'lacks' }

/** `setTimeout` fires at once for a longer delay. */
const longestTimer = 2 ** 31 - 1

/** Runs one job at a time in a worker, until it ends, the reader stops it or a cell times out. */
export class Runner {
  readonly #workers: Workers
  readonly #millisecondsAllowed: number
  #stop?: () => void

  /** `timeout` is in seconds a cell. */
  constructor(workers: Workers, timeout: number) {
    this.#workers = workers
    this.#millisecondsAllowed = Math.min(timeout * 1000, longestTimer)
  }

  stop(): void {
    this.#stop?.()
  }

  /** Stops the run before it. Rejects if a script cannot be loaded. */
  async run(job: Job, listener: RunListener): Promise<Outcome> {
    this.stop()
    const stopped = new Promise<Ending>((resolve) => {
      this.#stop = () => resolve({ type: 'stopped' })
    })
    for (const part of job.parts) this.#workers.wanted.add(part)
    for (;;) {
      const stream = new ResultStream(listener)
      const ending = await this.#attempt(job, listener, stream, stopped)
      stream.flush()
      if (ending.type === 'done' && ending.unfinished) stream.settle(ending.unfinished.cell, ending.unfinished.result)
      if (ending.type !== 'lacks') return { ending, results: stream.results, lastCell: stream.cell }
      this.#workers.wanted.add(ending.part)
    }
  }

  async #attempt(
    { cells, watched }: Job,
    listener: RunListener,
    stream: ResultStream,
    stopped: Promise<Ending>,
  ): Promise<Ending | Lack> {
    const workers = this.#workers
    const taken = workers.take()
    let timer: ReturnType<typeof setTimeout> | undefined
    let isOver = false
    const ready = Promise.all([
      taken.then((lessonWorker) => workers.sendParts(lessonWorker)),
      listener.starting(workers.wanted),
    ])
    const ended = new Promise<Ending | Lack>((resolve, reject) => {
      const receive = ({ data: reply }: MessageEvent<Reply>): void => {
        if (isOver) return
        if (reply.type === 'began') {
          clearTimeout(timer)
          timer = setTimeout(resolve, this.#millisecondsAllowed, { type: 'timeout' })
        }
        if (reply.type === 'done' || reply.type === 'lacks') resolve(reply)
        else stream.receive(reply)
      }
      ready.then(([lessonWorker]) => {
        if (isOver) return
        lessonWorker.worker.onerror = reject
        lessonWorker.port.onmessage = receive
        send(lessonWorker, { type: 'run', cells, watched })
      }, reject)
    })
    try {
      return await Promise.race([stopped, ended])
    } catch (thrown) {
      if (thrown instanceof BlockedByCsp) return { type: 'blocked' }
      throw thrown
    } finally {
      isOver = true
      clearTimeout(timer)
      taken.then(close, () => {})
    }
  }
}
