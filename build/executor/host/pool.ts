import { availableParallelism } from 'node:os'
import { performance } from 'node:perf_hooks'
import type { Job } from './protocol.ts'
import { RunnerProcess } from './runner-process.ts'
import { type JobResult, type Supervision, supervise } from './supervise.ts'
import { nextTurn } from './turns.ts'

interface Request {
  job: Job
  supervision: Supervision
  resolve(result: JobResult): void
  reject(reason: unknown): void
}

const millisecondsBetweenReviews = 100

/**
 * Runs jobs in up to `size` processes. It starts with one and adds more only while the command has nothing to do but
 * wait, because each must warm up anew and light lessons keep the command as busy as they keep a runner.
 */
export class Pool {
  readonly size: number
  readonly #waiting: Request[] = []
  readonly #idle: RunnerProcess[] = []
  readonly #busy = new Set<RunnerProcess>()
  #allowed = 1
  #review: NodeJS.Timeout | undefined
  #hasFinishedAJob = false

  constructor(size: number = availableParallelism()) {
    this.size = size
  }

  /** Starts a runner before there is a job for it. */
  warmUp(memory: number): void {
    if (this.#busy.size === 0 && !this.#idle.some(({ alive }) => alive))
      this.#idle.push(new RunnerProcess(memory, true))
  }

  run(job: Job, supervision: Supervision): Promise<JobResult> {
    return new Promise((resolve, reject) => {
      const request = { job, supervision, resolve, reject }
      this.#waiting.push(request)
      this.#dispatch()
      if (this.#waiting.length > 1) this.#compileAhead(request).catch(reject)
    })
  }

  close(): void {
    clearTimeout(this.#review)
    this.#waiting.length = 0
    for (const runner of [...this.#idle.splice(0), ...this.#busy]) runner.discard()
  }

  /** With a queue, the runners are what holds the build up, so the command takes over what work it can. */
  async #compileAhead(request: Request): Promise<void> {
    const { compileAhead } = await import('./compile-ahead.ts')
    await nextTurn()
    if (this.#waiting.includes(request)) request.job = { ...request.job, ready: compileAhead(request.job.cells) }
  }

  #dispatch(): void {
    while (this.#busy.size < this.#allowed) {
      const request = this.#waiting.shift()
      if (!request) return
      const { signal } = request.supervision
      if (signal?.aborted) request.reject(signal.reason)
      else void this.#serve(request)
    }
    if (this.#waiting.length > 0 && this.#allowed < this.size) this.#scheduleReview()
  }

  async #serve(request: Request): Promise<void> {
    const runner = this.#runnerFor(request.job.memory)
    this.#busy.add(runner)
    try {
      const result = await supervise(runner, request.job, request.supervision)
      if ('recording' in result) request.resolve(result)
      else this.#waiting.unshift({ ...request, job: result })
    } catch (reason) {
      runner.kill()
      request.reject(reason)
    }
    this.#hasFinishedAJob = true
    this.#busy.delete(runner)
    this.#idle.push(runner)
    this.#dispatch()
  }

  #runnerFor(memory: number): RunnerProcess {
    for (let runner = this.#idle.pop(); runner; runner = this.#idle.pop()) {
      if (runner.alive && runner.memory >= memory) return runner
      runner.discard()
    }
    return new RunnerProcess(memory, false)
  }

  #scheduleReview(): void {
    if (this.#review) return
    const before = performance.eventLoopUtilization()
    // At first the command waits for any runner, however light the lessons.
    const delay = millisecondsBetweenReviews * (this.#hasFinishedAJob ? 1 : 3)
    this.#review = setTimeout(() => {
      this.#review = undefined
      const { utilization } = performance.eventLoopUtilization(before)
      // The last core is the command's own, unless it has next to nothing to do.
      const cores = utilization < 0.1 ? this.size : utilization < 0.7 ? availableParallelism() - 1 : 0
      if (this.#waiting.length > 0)
        this.#allowed = Math.max(this.#allowed, Math.min(this.size, cores, this.#allowed * 2))
      this.#dispatch()
    }, delay)
  }
}
