import type { SourceCell } from '../../../executor/program.ts'
import type { Choices, Reply, StoredCell } from '../../../executor/worker/messages.ts'
import type { Ending, Outcome } from '../state/outcome.ts'
import { type Listener, ResultStream } from './result-stream.ts'
import { BlockedByCsp, close, send, type Workers } from './workers.ts'

interface Job extends Listener {
  cells: SourceCell[]
  choices: Choices
  /** The cells whose variables are wanted. */
  watched: number[]
  /** The cached cells that may be skipped. */
  stored?: Promise<StoredCell[]>
  /** Seconds a cell. */
  timeout: number
  /** The reader's Stop. */
  signal: AbortSignal
  /** The run starts, or starts again with a part that it lacked. It waits for this. */
  starting(): Promise<void>
}

type Lack = Reply & { type: 'lacks' }

/** `setTimeout` fires at once for a longer delay. */
const longestTimer = 2 ** 31 - 1

/** Runs a job in a worker until it ends, the reader stops it or a cell times out. Rejects if a script cannot be loaded. */
export async function runJob(workers: Workers, job: Job): Promise<Outcome> {
  const stream = new ResultStream(job)
  const ending = await attempt(workers, job, stream)
  stream.flush()
  if (ending.type === 'done' && ending.unfinished) stream.settle(ending.unfinished.cell, ending.unfinished.result)
  if (ending.type !== 'lacks') return { ending, results: stream.results, lastCell: stream.cell }
  workers.wanted.add(ending.part)
  return runJob(workers, job)
}

async function attempt(workers: Workers, job: Job, stream: ResultStream): Promise<Ending | Lack> {
  const taken = workers.take()
  const ready = Promise.all([taken.then((lessonWorker) => workers.sendParts(lessonWorker)), job.stored, job.starting()])
  let timer: ReturnType<typeof setTimeout> | undefined
  let isOver = false
  try {
    return await new Promise<Ending | Lack>((resolve, reject) => {
      job.signal.onabort = () => resolve({ type: 'stopped' })
      const receive = ({ data: reply }: MessageEvent<Reply>): void => {
        if (isOver) return
        if (reply.type === 'began') {
          clearTimeout(timer)
          timer = setTimeout(resolve, Math.min(job.timeout * 1000, longestTimer), { type: 'timeout' })
        }
        if (reply.type === 'done' || reply.type === 'lacks') resolve(reply)
        else stream.receive(reply)
      }
      ready.then(([lessonWorker, stored]) => {
        if (isOver) return
        lessonWorker.worker.onerror = reject
        lessonWorker.port.onmessage = receive
        send(lessonWorker, { type: 'run', cells: job.cells, watched: job.watched, stored, choices: job.choices })
      }, reject)
    })
  } catch (thrown) {
    if (thrown instanceof BlockedByCsp) return { type: 'blocked' }
    throw thrown
  } finally {
    isOver = true
    clearTimeout(timer)
    taken.then(close, () => {})
  }
}
