import { availableParallelism } from 'node:os'
import { performance } from 'node:perf_hooks'
import { AccessLog } from './access-log.ts'
import { yieldToEventLoop } from './event-loop.ts'
import type { Job } from './protocol.ts'
import { RunnerProcess } from './runner-process.ts'
import { type JobResult, type Supervision, supervise } from './supervise.ts'

interface Request {
  job: Job
  supervision: Supervision
  /** Set on a retry, after it and a concurrent job have used the same scratch file. */
  runsAlone?: boolean
  resolve(result: JobResult): void
  reject(reason: unknown): void
}

interface ActiveJob extends Request {
  accessLog: AccessLog
  /** The jobs that were running at any time during this one. */
  overlapping: AccessLog[]
}

const millisecondsBetweenResizes = 100

/**
 * Runs jobs in up to `size` processes. It starts with one and adds more only while the command's event loop is idle,
 * because each runner must warm up its own JIT, and light lessons keep the command as busy as they keep a runner.
 */
export class Pool {
  readonly size: number
  readonly #retired: Map<string, string>
  readonly #waiting: Request[] = []
  readonly #idle: RunnerProcess[] = []
  readonly #busy = new Map<RunnerProcess, ActiveJob>()
  #allowed = 1
  #resizeTimer: NodeJS.Timeout | undefined
  #hasFinishedAJob = false

  /** `retired` collects, by lesson, why its runner could not be reused. */
  constructor(size: number, retired: Map<string, string>) {
    this.#retired = retired
    this.size = size
  }

  /** Starts a runner before there is a job for it. */
  warmUp(memory: number): void {
    if (this.#busy.size > 0 || this.#idle.some(({ alive }) => alive)) return
    this.#idle.push(new RunnerProcess(memory, true, this.#retired))
  }

  async run(given: Job, supervision: Supervision): Promise<JobResult> {
    // While the first runner starts, the command has time to compile for it.
    const isStarting = !this.#hasFinishedAJob && this.#idle.length + this.#busy.size > 0
    const job = isStarting ? await withCompiled(given) : given
    return await new Promise((resolve, reject) => {
      const request = { job, supervision, resolve, reject }
      this.#waiting.push(request)
      this.#dispatch()
      if (this.#waiting.length > 1 && !isStarting) this.#compileAhead(request).catch(reject)
    })
  }

  close(): void {
    clearTimeout(this.#resizeTimer)
    this.#waiting.length = 0
    for (const runner of [...this.#idle.splice(0), ...this.#busy.keys()]) runner.discard()
  }

  /** If jobs are queuing, the runners are the bottleneck, so the command compiles for them. */
  async #compileAhead(request: Request): Promise<void> {
    await yieldToEventLoop()
    if (this.#waiting.includes(request)) request.job = await withCompiled(request.job)
  }

  #dispatch(): void {
    while (this.#busy.size < this.#allowed) {
      const contenders = [this.#waiting[0], ...this.#busy.values()]
      if (this.#busy.size > 0 && contenders.some((each) => each?.runsAlone)) return
      const request = this.#waiting.shift()
      if (!request) return
      const { signal } = request.supervision
      if (signal?.aborted) request.reject(signal.reason)
      else void this.#serve(request)
    }
    if (this.#waiting.length > 0 && this.#allowed < this.size) this.#scheduleResize()
  }

  async #serve(request: Request): Promise<void> {
    const runner = this.#runnerFor(request.job.memory)
    const accessLog = new AccessLog(request.job.root)
    const overlapping = [...this.#busy.values()].map((other) => other.accessLog)
    for (const other of this.#busy.values()) other.overlapping.push(accessLog)
    this.#busy.set(runner, { ...request, accessLog, overlapping })
    try {
      const result = await supervise(runner, request.job, accessLog, request.supervision)
      if (!('recording' in result)) this.#waiting.unshift({ ...request, job: result })
      else if (overlapping.some((other) => accessLog.collidesWith(other)))
        this.#waiting.push({ ...request, runsAlone: true })
      else request.resolve(result)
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
    return new RunnerProcess(memory, false, this.#retired)
  }

  #scheduleResize(): void {
    if (this.#resizeTimer) return
    const before = performance.eventLoopUtilization()
    // The command is always idle while the first runner starts, so that says little.
    const delay = millisecondsBetweenResizes * (this.#hasFinishedAJob ? 1 : 3)
    this.#resizeTimer = setTimeout(() => {
      this.#resizeTimer = undefined
      const { utilization } = performance.eventLoopUtilization(before)
      // One core is left to the command, unless it is almost idle.
      const cores = utilization < 0.1 ? this.size : utilization < 0.7 ? availableParallelism() - 1 : 0
      if (this.#waiting.length > 0)
        this.#allowed = Math.max(this.#allowed, Math.min(this.size, cores, this.#allowed * 2))
      this.#dispatch()
    }, delay)
  }
}

/** A job with cached cells is compiled by its runner, which knows which of them to skip. */
async function withCompiled(job: Job): Promise<Job> {
  if (job.cached) return job
  const { compileAhead } = await import('./compile-ahead.ts')
  return { ...job, precompiled: compileAhead(job.cells) }
}
