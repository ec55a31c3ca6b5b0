import path from 'node:path'
import type { Input } from '../../shared/inputs.ts'
import type { Explanation, Run, RunDiagnostic } from '../program.ts'
import type { CellResult } from '../recording.ts'
import type { AccessLog } from './access-log.ts'
import { type Bundler, inAuthorsFiles } from './bundler.ts'
import type { Bundled, Folders } from './bundling/bundle.ts'
import { JobBundles } from './job-bundles.ts'
import { endedEarly, secondsOfGrace, tookTooLong } from './limits.ts'
import type { CachedCellMessage, CachedCellsJob, Job, RunnerMessage } from './protocol.ts'
import type { RunnerProcess } from './runner-process.ts'
import { withoutRoot } from './without-root.ts'

export interface JobResult extends Run {
  seconds: number
  accessLog: AccessLog
  /** What `accessLog.settle` gave as the run ended. */
  inputs: Input[]
}

export interface Supervision {
  bundler: Bundler
  signal?: AbortSignal
  /** Called whenever a job has read or written something more. `inputs` are the new ones. */
  onUse?(accessLog: AccessLog, inputs: Input[]): void
  /** A job that is retried begins again with its first cell. `at` is from `performance.now()`, if it was earlier. */
  onCellBegan?(cell: number, at?: number): void
  onCellEnded?(cell: number, result: CellResult): void
  onCachedCell?(message: CachedCellMessage, accessLog: AccessLog): void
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
  accessLog: AccessLog,
  { bundler, signal, onUse, onCellBegan, onCellEnded, onCachedCell }: Supervision,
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
      const inputs = accessLog.settle()
      resolve(outcome instanceof Promise ? outcome.then((run) => ({ ...run, accessLog, inputs, seconds })) : outcome)
    }

    function cancel(): void {
      runner.kill()
      settle(Promise.reject(signal?.reason))
    }

    function fail(cause: Explanation): void {
      runner.retire(started ? 'was cut short' : 'leaves work running')
      const diagnostics: RunDiagnostic[] = [{ severity: 'error', ...cause, frames: [{ cell }] }]
      settle(started ? Promise.resolve({ recording: { cells: [] }, diagnostics }) : job)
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
      accessLog.noteBundled(inputs)
      onUse?.(accessLog, inputs)
      runner.send({ id, usesKit, errors, aliases, code: runner.bundles.has(id) ? undefined : code })
      runner.bundles.add(id)
    }

    function finish(run: Run, seconds: number): void {
      const next = run.diagnostics.at(-1)?.code === 'timeout' ? undefined : bundles.nextTry(accessLog)
      if (!next) settle(resultOf(run, accessLog, bundles.all, job.root), seconds)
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
          onCellBegan?.(cell)
          return setDeadline(job.timeout + secondsOfGrace)
        case 'ended':
          return onCellEnded?.(message.cell, withoutRoot(message.result, job.root))
        case 'keeping':
        case 'kept':
        case 'restored':
          return bundles.hasDuplicate ? undefined : onCachedCell?.(message, accessLog)
        case 'unrestorable':
          runner.kill()
          return settle(withoutStored(job, message.cell))
        case 'shared':
          return runner.send(bundles.sharedCode(message.changed, message.others))
        case 'input':
          accessLog.noteRead(message.input, message.state)
          return onUse?.(accessLog, [message.input])
        case 'changed':
          return accessLog.noteChange(message.kind, message.name)
        case 'write':
          accessLog.noteWrite(message.file, message.replaces)
          return onUse?.(accessLog, [])
        case 'untracked':
          accessLog.whyUntracked = message.reason
          return onUse?.(accessLog, [])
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
    runner.send({ ...job, streams: onCellEnded !== undefined })
  })
}

/** The cached cells from `first` on are to run. */
function withoutStored(job: Job, first: number): Job {
  const { cells, mode } = job.cached as CachedCellsJob
  const slots = Object.entries(cells).flatMap(([cell, slot]) => {
    if (Number(cell) < first) return [[cell, slot]]
    return mode === 'read' ? [] : [[cell, { file: slot.file }]]
  })
  return { ...job, cached: { cells: Object.fromEntries(slots), mode } }
}

/** In a symlinked folder, what is not found from the link's target is looked for from the link. */
export function foldersFor(folder: string, { root, lesson, file }: Job): Folders {
  return folder === path.dirname(file) ? [folder, path.join(root, path.dirname(lesson))] : [folder]
}

async function resultOf(run: Run, { whyUntracked }: AccessLog, bundles: Bundled[], root: string): Promise<Run> {
  const { recording, diagnostics } = run
  for (const diagnostic of diagnostics) diagnostic.frames = await inAuthorsFiles(diagnostic.frames, bundles, root)
  if (whyUntracked?.frames) whyUntracked.frames = await inAuthorsFiles(whyUntracked.frames, bundles, root)
  return { ...run, ...withoutRoot({ recording, diagnostics }, root) }
}
