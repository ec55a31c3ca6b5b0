import type { Problem, Run } from '../program.ts'
import { type Bundler, inAuthorsFiles } from './bundler.ts'
import type { Input } from './inputs.ts'
import { JobBundles } from './job-bundles.ts'
import { endedEarly, tookTooLong } from './limits.ts'
import type { Bundled } from './modules/bundle.ts'
import type { Job, RunnerMessage } from './protocol.ts'
import type { RunnerProcess } from './runner-process.ts'
import { withoutRoot } from './without-root.ts'

/** What a job has used so far. */
export interface Usage {
  inputs: Input[]
  /** Why it cannot be cached, completing the sentence "The lesson …". */
  untracked?: string
}

export interface JobResult extends Run, Usage {
  seconds: number
}

export interface Supervision {
  bundler: Bundler
  signal?: AbortSignal
  /** Hears each time that a job has used something more. */
  onUse?(usage: Usage): void
}

/** How long a used runner may take to find out whether it can go on. */
const secondsToRecover = 5
/** How long anything else before the first cell may take. */
const secondsToPrepare = 120

/**
 * Sees one job through in a runner, answering its questions and holding it to its time. Resolves to a job if that must
 * be run in its place: the runner had retired before it took this one, or `JobBundles` wants another try.
 */
export function supervise(
  runner: RunnerProcess,
  job: Job,
  { bundler, signal, onUse }: Supervision,
): Promise<JobResult | Job> {
  const wasUsed = runner.listener !== undefined
  const bundles = new JobBundles(job)
  const usage: Usage = { inputs: [] }
  let started = !wasUsed
  let cell = 0
  const sentAt = performance.now()
  let timer: NodeJS.Timeout | undefined

  return new Promise((resolve, reject) => {
    function settle(outcome: Promise<Run> | Job, seconds = (performance.now() - sentAt) / 1000): void {
      clearTimeout(timer)
      timer = undefined
      signal?.removeEventListener('abort', cancel)
      runner.listener = { message() {}, ended() {} }
      resolve(outcome instanceof Promise ? outcome.then((run) => ({ ...run, ...usage, seconds })) : outcome)
    }

    function cancel(): void {
      runner.kill()
      settle(Promise.reject(signal?.reason))
    }

    function fail(cause: Pick<Problem, 'message' | 'remedy'>): void {
      runner.kill()
      const problems: Problem[] = [{ severity: 'error', ...cause, frames: [{ cell }] }]
      settle(started ? Promise.resolve({ recording: { cells: [] }, problems }) : job)
    }

    function allow(seconds: number): void {
      clearTimeout(timer)
      // After a busy spell of our own, the message that the cell ended in time may be waiting unread.
      const expire = (): unknown => setImmediate(() => timer === own && fail(tookTooLong(job)))
      const own = setTimeout(expire, Math.min(seconds * 1000, 2 ** 31 - 1)).unref()
      timer = own
    }

    async function handle(message: RunnerMessage): Promise<void> {
      if (message.type === 'started') {
        started = true
        allow(Math.max(secondsToPrepare, job.timeout))
      } else if (message.type === 'cell') {
        cell = message.cell
        allow(job.timeout)
      } else if (message.type === 'input') {
        usage.inputs.push(message.input)
        onUse?.(usage)
      } else if (message.type === 'untracked') {
        usage.untracked = message.reason
        onUse?.(usage)
      } else if (message.type === 'lower') {
        runner.send(await (await import('./modules/lower.ts')).lower(message.code))
      } else if (message.type === 'bundle') {
        const bundle = await bundler.bundle(message.specifiers, message.folder)
        const { id, code, usesKit, failures } = bundle
        const preloaded = bundles.add(bundle)
        usage.inputs = usage.inputs.concat(bundle.inputs)
        onUse?.(usage)
        runner.send({ id, usesKit, failures, preloaded, code: runner.bundles.has(id) ? undefined : code })
        runner.bundles.add(id)
      } else {
        if (message.retiring) runner.kill()
        const next = bundles.nextTry(usage.untracked)
        if (!next) settle(resultOf(message.run, bundles.all, job.root), message.seconds)
        else if ('cells' in next) settle(next)
        else fail(next)
      }
    }

    runner.listener = {
      message: (message) => void handle(message).catch(reject),
      ended: (cause, said) => fail(endedEarly(job, cause, said)),
    }
    signal?.addEventListener('abort', cancel)
    allow(wasUsed ? secondsToRecover : secondsToPrepare)
    runner.send(job)
  })
}

async function resultOf(run: Run, bundles: Bundled[], root: string): Promise<Run> {
  const problems = await Promise.all(run.problems.map((problem) => inAuthorsFiles(problem, bundles, root)))
  return { ...run, ...withoutRoot({ recording: run.recording, problems }, root) }
}
