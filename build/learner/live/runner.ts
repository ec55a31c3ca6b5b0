import type { SourceCell } from '../../executor/program.ts'
import type { Reply } from '../../executor/worker/messages.ts'
import type { WorkerPart } from '../program.ts'
import { close, Forbidden, send, type Workers } from './workers.ts'

export interface Job {
  cells: SourceCell[]
  /** The cells whose variables are wanted. */
  watched: number[]
  parts: WorkerPart[]
}

export type Ending = (Reply & { type: 'done' }) | { type: 'stopped' } | { type: 'timeout' } | { type: 'forbidden' }

export interface Listener {
  /** The run starts, or starts again with a part that it lacked. */
  started(parts: ReadonlySet<WorkerPart>): Promise<void>
  heard(reply: Reply): void
}

type Lack = Reply & { type: 'lacks' }

const longestTimer = 2 ** 31 - 1

/** Sees one run at a time to its end, which may be the reader's Stop or the time limit. */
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

  /** Ends the run before it. Rejects if a script cannot be loaded. */
  async run(job: Job, listener: Listener): Promise<Ending> {
    this.stop()
    const stopped = new Promise<Ending>((resolve) => {
      this.#stop = () => resolve({ type: 'stopped' })
    })
    for (const part of job.parts) this.#workers.wanted.add(part)
    for (;;) {
      const ending = await this.#attempt(job, listener, stopped)
      if (ending.type !== 'lacks') return ending
      this.#workers.wanted.add(ending.part)
    }
  }

  async #attempt({ cells, watched }: Job, listener: Listener, stopped: Promise<Ending>): Promise<Ending | Lack> {
    const workers = this.#workers
    const taken = workers.take()
    let timer: ReturnType<typeof setTimeout> | undefined
    let isOver = false
    const ready = Promise.all([taken.then((realm) => workers.equip(realm)), listener.started(workers.wanted)])
    const ended = new Promise<Ending | Lack>((resolve, reject) => {
      const hear = ({ data: reply }: MessageEvent<Reply>): void => {
        if (isOver) return
        if (reply.type === 'began') {
          clearTimeout(timer)
          timer = setTimeout(resolve, this.#millisecondsAllowed, { type: 'timeout' })
        }
        if (reply.type === 'done' || reply.type === 'lacks') resolve(reply)
        else listener.heard(reply)
      }
      ready.then(([realm]) => {
        if (isOver) return
        realm.worker.onerror = reject
        realm.port.onmessage = hear
        send(realm, { type: 'run', cells, watched })
      }, reject)
    })
    try {
      return await Promise.race([stopped, ended])
    } catch (thrown) {
      if (thrown instanceof Forbidden) return { type: 'forbidden' }
      throw thrown
    } finally {
      isOver = true
      clearTimeout(timer)
      taken.then(close, () => {})
    }
  }
}
