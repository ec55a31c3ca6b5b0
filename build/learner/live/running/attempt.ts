import type { Reply, RunRequest, StoredCell } from '../../../executor/worker/messages.ts'
import type { Ending } from '../state/outcome.ts'
import { BlockedByCsp, type LessonWorker } from './lesson-worker.ts'
import type { ResultStream } from './result-stream.ts'
import type { Whereabouts } from './whereabouts.ts'
import type { Workers } from './workers.ts'

export interface Attempt {
  request: RunRequest
  /** The run waits for this. It gives the cached cells that are skipped. */
  ready: Promise<StoredCell[]>
  /** Seconds a cell. */
  timeout: number
  signal: AbortSignal
  stream: ResultStream
  whereabouts: Whereabouts
  kept(stored: StoredCell): void
}

export type Lack = Reply & { type: 'lacks' }

/** `setTimeout` fires at once for a longer delay. */
const longestTimer = 2 ** 31 - 1
/** A worker that takes longer than this to look itself over is given up. */
const millisecondsForVerdict = 1000

/** Runs cells in one worker, until they end, are stopped, time out or lack a part. */
export async function attempt(workers: Workers, given: Attempt): Promise<Ending | Lack> {
  const { request, signal, stream, whereabouts } = given
  const taken = workers.take()
  let timer: ReturnType<typeof setTimeout> | undefined
  let isOver = false
  let isReusable: Promise<boolean> | boolean = true
  try {
    return await new Promise<Ending | Lack>((resolve, reject) => {
      function receive(worker: LessonWorker, reply: Reply): void {
        if (reply.type === 'began') {
          whereabouts.began(reply.cell)
          clearTimeout(timer)
          timer = setTimeout(resolve, Math.min(given.timeout * 1000, longestTimer), { type: 'timeout' })
        }
        if (reply.type === 'done') isReusable = verdictOf(worker)
        if (reply.type === 'done' || reply.type === 'lacks') resolve(reply)
        else if (reply.type === 'spent') reject(new Error('The worker failed before the lesson could run.'))
        else if (reply.type === 'busy') whereabouts.heard(reply)
        else if (reply.type === 'kept') given.kept(reply.stored)
        else if (reply.type === 'ended')
          stream.end(reply.cell, worker.resultOf(reply.cell, reply.change), reply.variables)
        else stream.receive(reply)
      }
      signal.onabort = () => resolve({ type: 'stopped' })
      if (signal.aborted) resolve({ type: 'stopped' })
      Promise.all([taken, given.ready]).then(([worker, stored]) => {
        if (isOver) return
        isReusable = false
        worker.worker.onerror = reject
        worker.port.onmessage = ({ data }) => isOver || receive(worker, data)
        for (const each of stored) worker.sendStored(each)
        worker.send(request)
      }, reject)
    })
  } catch (thrown) {
    if (thrown instanceof BlockedByCsp) return { type: 'blocked' }
    throw thrown
  } finally {
    isOver = true
    whereabouts.end()
    clearTimeout(timer)
    workers.release(taken, isReusable)
  }
}

function verdictOf({ port }: LessonWorker): Promise<boolean> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, millisecondsForVerdict, false)
    port.onmessage = ({ data }: MessageEvent<Reply>) => {
      clearTimeout(timer)
      resolve(data.type === 'reusable')
    }
  })
}
