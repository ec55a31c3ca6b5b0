import type { Problem, Run } from '../program.ts'
import { type Bundler, inAuthorsFiles } from './bundler.ts'
import type { Input } from './inputs.ts'
import { endedEarly, tookTooLong } from './limits.ts'
import type { Bundled } from './modules/bundle.ts'
import type { Job, RunnerMessage } from './protocol.ts'
import type { RunnerProcess } from './runner-process.ts'

export interface JobResult extends Run {
  inputs: Input[]
  /** Why it cannot be cached, completing the sentence "The lesson …". */
  untracked?: string
  seconds: number
}

/** How long a used runner may take to find out whether it can go on. */
const secondsToRecover = 5
/** How long anything else before the first cell may take. */
const secondsToPrepare = 120

/**
 * Sees one job through in a runner, answering its questions and holding it to its time. Resolves to nothing if the
 * runner turns out to have retired before it took the job.
 */
export function supervise(
  runner: RunnerProcess,
  job: Job,
  bundler: Bundler,
  signal: AbortSignal | undefined,
): Promise<JobResult | undefined> {
  const wasUsed = runner.listener !== undefined
  const bundles: Bundled[] = []
  let started = !wasUsed
  let cell = 0
  let startedAt = performance.now()
  const elapsed = (): number => (performance.now() - startedAt) / 1000
  let timer: NodeJS.Timeout | undefined

  return new Promise((resolve, reject) => {
    function settle(outcome: JobResult | undefined | Promise<JobResult>): void {
      clearTimeout(timer)
      timer = undefined
      signal?.removeEventListener('abort', cancel)
      runner.listener = { message() {}, ended() {} }
      resolve(outcome)
    }

    function cancel(): void {
      runner.kill()
      settle(Promise.reject(signal?.reason))
    }

    function fail(cause: Pick<Problem, 'message' | 'remedy'>): void {
      runner.kill()
      const problems: Problem[] = [{ severity: 'error', ...cause, frames: [{ cell }] }]
      const inputs = bundles.flatMap((bundle) => bundle.inputs)
      settle(started ? { recording: { cells: [] }, problems, inputs, seconds: elapsed() } : undefined)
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
        startedAt = performance.now()
        allow(Math.max(secondsToPrepare, job.timeout))
      } else if (message.type === 'cell') {
        cell = message.cell
        allow(job.timeout)
      } else if (message.type === 'lower') {
        runner.send(await (await import('./modules/lower.ts')).lower(message.code))
      } else if (message.type === 'bundle') {
        const bundle = await bundler.bundle(message.specifiers, message.folder)
        const { id, code, usesKit, failures } = bundle
        bundles.push(bundle)
        runner.send({ id, usesKit, failures, code: runner.bundles.has(id) ? undefined : code })
        runner.bundles.add(id)
      } else {
        if (message.retiring) runner.kill()
        settle(resultOf(message, bundles, job.root, elapsed()))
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

async function resultOf(
  done: RunnerMessage & { type: 'done' },
  bundles: Bundled[],
  root: string,
  seconds: number,
): Promise<JobResult> {
  const problems = await Promise.all(done.run.problems.map((problem) => inAuthorsFiles(problem, bundles, root)))
  const inputs = [...bundles.flatMap((bundle) => bundle.inputs), ...done.inputs]
  return {
    ...withoutRoot({ recording: done.run.recording, problems }, root),
    needs: done.run.needs,
    seedless: done.run.seedless,
    inputs,
    untracked: done.untracked,
    seconds,
  }
}

/** Makes paths in the project relative, since results may not depend on where it is. */
function withoutRoot(run: Run, root: string): Run {
  const json = JSON.stringify(run)
  const folder = JSON.stringify(root).slice(1, -1)
  if (folder.length < 2 || !json.includes(folder)) return run
  const literal = folder.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')
  const mention = new RegExp(`(?:file://|(?<![\\w.-])|(?<=\\\\[nt]))${literal}(/|\\\\\\\\|(?![\\w.-]))`, 'g')
  return JSON.parse(json.replace(mention, (_, separator) => (separator ? '' : '.')))
}
