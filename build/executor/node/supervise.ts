import path from 'node:path'
import type { Input } from '../../shared/inputs.ts'
import type { Explanation, Run, RunDiagnostic } from '../program.ts'
import { type Bundler, inAuthorsFiles } from './bundler.ts'
import type { Bundled, Folders } from './bundling/bundle.ts'
import { JobBundles } from './job-bundles.ts'
import { endedEarly, tookTooLong } from './limits.ts'
import type { Job, RunnerMessage } from './protocol.ts'
import type { RunnerProcess } from './runner-process.ts'
import type { Usage } from './usage.ts'
import { withoutRoot } from './without-root.ts'

export interface JobResult extends Run {
  seconds: number
  usage: Usage
  /** What `usage.settle` gave as the run ended. */
  inputs: Input[]
}

export interface Supervision {
  bundler: Bundler
  signal?: AbortSignal
  /** Called whenever a job has read or written something more. `inputs` are the new ones. */
  onUse?(usage: Usage, inputs: Input[]): void
}

/** How long a reused runner may take to check its state after the last lesson. */
const secondsToRecover = 5
/** How long anything else before the first cell may take. */
const secondsToPrepare = 120

/**
 * Runs one job in a runner: answers the runner's questions, logs what it uses and enforces the timeout. Resolves to a
 * job if that must be run instead, since the runner retired before it started, or `JobBundles` wants a retry.
 */
export function supervise(
  runner: RunnerProcess,
  job: Job,
  usage: Usage,
  { bundler, signal, onUse }: Supervision,
): Promise<JobResult | Job> {
  const wasUsed = runner.listener !== undefined
  const bundles = new JobBundles(job)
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
      const inputs = usage.settle()
      resolve(outcome instanceof Promise ? outcome.then((run) => ({ ...run, usage, inputs, seconds })) : outcome)
    }

    function cancel(): void {
      runner.kill()
      settle(Promise.reject(signal?.reason))
    }

    function fail(cause: Explanation): void {
      runner.retire(started ? 'was cut short' : 'leaves work running')
      const problems: RunDiagnostic[] = [{ severity: 'error', ...cause, frames: [{ cell }] }]
      settle(started ? Promise.resolve({ recording: { cells: [] }, problems }) : job)
    }

    function setDeadline(seconds: number): void {
      clearTimeout(timer)
      // If our own event loop was blocked, the message that the cell ended in time may be waiting unread.
      const expire = (): unknown => setImmediate(() => timer === own && fail(tookTooLong(job)))
      const own = setTimeout(expire, Math.min(seconds * 1000, 2 ** 31 - 1)).unref()
      timer = own
    }

    async function sendBundle(specifiers: string[], folder: string): Promise<void> {
      const bundle = await bundler.bundle(specifiers, foldersFor(folder, job), 'node')
      const { id, code, usesKit, errors, inputs } = bundle
      const aliases = bundles.add(bundle)
      for (const input of inputs) usage.noteRead(input)
      onUse?.(usage, inputs)
      runner.send({ id, usesKit, errors, aliases, code: runner.bundles.has(id) ? undefined : code })
      runner.bundles.add(id)
    }

    function finish(run: Run, seconds: number): void {
      const next = bundles.nextTry(usage)
      if (!next) settle(resultOf(run, bundles.all, job.root), seconds)
      else if ('cells' in next) settle(next)
      else fail(next)
    }

    async function handle(message: RunnerMessage): Promise<void> {
      switch (message.type) {
        case 'started':
          started = true
          runner.lesson = job.lesson
          return setDeadline(Math.max(secondsToPrepare, job.timeout))
        case 'cell':
          cell = message.cell
          return setDeadline(job.timeout)
        case 'input':
          usage.noteRead(message.input, message.state)
          return onUse?.(usage, [message.input])
        case 'changed':
          return usage.noteChange(message.kind, message.name)
        case 'write':
          usage.noteWrite(message.file, message.replaces)
          return onUse?.(usage, [])
        case 'untracked':
          usage.whyUntracked = message.reason
          return onUse?.(usage, [])
        case 'lower':
          return runner.send(await (await import('./bundling/lower.ts')).lower(message.code))
        case 'bundle':
          return await sendBundle(message.specifiers, message.folder)
        case 'done':
          if (message.retiring) runner.retire(message.retiring)
          return finish(message.run, message.seconds)
      }
    }

    runner.listener = {
      message: (message) => void handle(message).catch(reject),
      ended: (cause, stderr) => fail(endedEarly(job, cause, stderr)),
    }
    signal?.addEventListener('abort', cancel)
    setDeadline(wasUsed ? secondsToRecover : secondsToPrepare)
    runner.send(job)
  })
}

/** In a symlinked folder, what is not found from the link's target is looked for from the link. */
function foldersFor(folder: string, { root, lesson, file }: Job): Folders {
  return folder === path.dirname(file) ? [folder, path.join(root, path.dirname(lesson))] : [folder]
}

async function resultOf(run: Run, bundles: Bundled[], root: string): Promise<Run> {
  const { recording, problems } = run
  for (const problem of problems) problem.frames = await inAuthorsFiles(problem.frames, bundles, root)
  return { ...run, ...withoutRoot({ recording, problems }, root) }
}
