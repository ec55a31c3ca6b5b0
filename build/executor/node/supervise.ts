import path from 'node:path'
import type { Input } from '../../shared/inputs.ts'
import type { Explanation, Run, RunDiagnostic } from '../program.ts'
import { type Bundler, inAuthorsFiles } from './bundler.ts'
import { JobBundles } from './job-bundles.ts'
import { endedEarly, tookTooLong } from './limits.ts'
import type { Bundled, Folders } from './modules/bundle.ts'
import type { Job, RunnerMessage } from './protocol.ts'
import type { RunnerProcess } from './runner-process.ts'
import type { Usage } from './usage.ts'
import { withoutRoot } from './without-root.ts'

export interface JobResult extends Run {
  seconds: number
  usage: Usage
  /** The usage's inputs, settled as the run ended. */
  inputs: Input[]
}

export interface Supervision {
  bundler: Bundler
  signal?: AbortSignal
  /** Hears each time that a job has read or written something more. `inputs` are the new ones. */
  onUse?(usage: Usage, inputs: Input[]): void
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
        runner.lesson = job.lesson
        allow(Math.max(secondsToPrepare, job.timeout))
      } else if (message.type === 'cell') {
        cell = message.cell
        allow(job.timeout)
      } else if (message.type === 'input') {
        usage.noteRead(message.input, message.sighting)
        onUse?.(usage, [message.input])
      } else if (message.type === 'changed') {
        usage.noteChange(message.kind, message.name)
      } else if (message.type === 'write') {
        usage.noteWrite(message.file, message.replaces)
        onUse?.(usage, [])
      } else if (message.type === 'untracked') {
        usage.untracked = message.reason
        usage.isOpaque = message.isOpaque
        onUse?.(usage, [])
      } else if (message.type === 'lower') {
        runner.send(await (await import('./modules/lower.ts')).lower(message.code))
      } else if (message.type === 'bundle') {
        const bundle = await bundler.bundle(message.specifiers, foldersFor(message.folder, job))
        const { id, code, usesKit, errors } = bundle
        const aliases = bundles.add(bundle)
        for (const input of bundle.inputs) usage.noteRead(input)
        onUse?.(usage, bundle.inputs)
        runner.send({ id, usesKit, errors, aliases, code: runner.bundles.has(id) ? undefined : code })
        runner.bundles.add(id)
      } else if (message.type === 'done') {
        if (message.retiring) runner.retire(message.retiring)
        const next = bundles.nextTry(usage)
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

/** In a linked folder, what is not found from the link's target is looked for from the link. */
function foldersFor(folder: string, { root, lesson, file }: Job): Folders {
  return folder === path.dirname(file) ? [folder, path.join(root, path.dirname(lesson))] : [folder]
}

async function resultOf(run: Run, bundles: Bundled[], root: string): Promise<Run> {
  const problems = await Promise.all(
    run.problems.map((problem) =>
      inAuthorsFiles(problem.frames, bundles, root).then((frames) => ({ ...problem, frames })),
    ),
  )
  return { ...run, ...withoutRoot({ recording: run.recording, problems }, root) }
}
