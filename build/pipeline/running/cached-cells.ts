import { once } from 'node:events'
import type { AccessLog } from '../../executor/node/access-log.ts'
import type { Pool } from '../../executor/node/pool.ts'
import type { CachedCellMessage, CachedCellsJob, Job } from '../../executor/node/protocol.ts'
import type { JobResult, Supervision } from '../../executor/node/supervise.ts'
import { hasErrors } from '../../shared/diagnostic.ts'
import type { Input } from '../../shared/inputs.ts'
import type { Project } from '../project.ts'
import { CellEntries, keyOf } from './cell-entries.ts'
import { addLeftover, type Leftover, leftoverOf } from './leftovers.ts'

/** Runs a job that has cached cells, skipping those that it can and storing the rest. */
export async function runWithCachedCells(
  project: Project,
  job: Job,
  mode: CachedCellsJob['mode'],
  pool: Pool,
  supervision: Supervision,
): Promise<JobResult & { restored: number }> {
  const { signal } = supervision
  const cancelled: Promise<unknown> = signal ? once(signal, 'abort') : new Promise(() => {})
  const leftover = mode === 'read' ? undefined : leftoverOf(pool, job.lesson)
  if (leftover && (await isWorthAwaiting(leftover, project, job))) {
    supervision.onCellBegan?.(leftover.cell, leftover.beganAt)
    await Promise.race([leftover.ended, cancelled])
  }
  signal?.throwIfAborted()

  const entries = new CellEntries(project, job, mode, supervision.bundler)
  const controller = new AbortController()
  /** The cached cell that is running. */
  let keeping: Omit<Leftover, 'ended' | 'cancel'> | undefined

  function onCachedCell(message: CachedCellMessage, accessLog: AccessLog): void {
    const { cell } = message
    if (message.type === 'restored') {
      const inputs = entries.noteRestored(cell)
      for (const input of inputs) accessLog.noteRead(input)
      supervision.onUse?.(accessLog, inputs)
    } else if (message.type === 'keeping') {
      leftover?.cancel()
      const inputs = (): Promise<Input[]> => entries.inputsSoFar(message.needs, accessLog)
      keeping = { cell, key: keyOf(job, cell), beganAt: performance.now(), inputs }
      // So that their bundle is made while the cell runs. An error shows when they are asked for again.
      inputs().catch(() => {})
    } else entries.keep(cell, message.stored, accessLog)
  }

  const listeners: Supervision = {
    ...whileWanted(supervision),
    signal: controller.signal,
    onCachedCell,
    onCellBegan(cell) {
      keeping = undefined
      if (signal?.aborted) controller.abort(signal.reason)
      else supervision.onCellBegan?.(cell)
    },
  }
  const running = pool.run({ ...job, cached: entries.job }, listeners).finally(() => {
    keeping = undefined
    return entries.stored
  })
  const cancel = (): void => controller.abort(signal?.reason)
  void cancelled.then(() =>
    keeping ? addLeftover(pool, job.lesson, { ...keeping, cancel, ended: running.catch(() => {}) }) : cancel(),
  )
  await Promise.race([running, cancelled])
  signal?.throwIfAborted()

  const result = await running
  // A leftover's file is not in the index yet.
  if (mode !== 'read' && !leftoverOf(pool, job.lesson)) entries.removeOld(hasErrors(result.diagnostics))
  const cached = entries.done.map(({ stored }) => stored.packedFile.checksum)
  return { ...result, cached, restored: entries.restoredCount }
}

/** A leftover that no longer serves is cancelled. One that does goes on while a syntax error is reported. */
async function isWorthAwaiting(leftover: Leftover, { fingerprints }: Project, job: Job): Promise<boolean> {
  const serves = leftover.key === keyOf(job, leftover.cell) && !fingerprints.firstChanged(await leftover.inputs())
  if (!serves) leftover.cancel()
  return serves && (await import('../../executor/node/compile-ahead.ts')).compileAhead(job.cells) !== undefined
}

/** A leftover tells its cancelled task nothing more. */
function whileWanted({ bundler, signal, onUse, onCellEnded }: Supervision): Supervision {
  return {
    bundler,
    onUse: (accessLog, inputs) => signal?.aborted || onUse?.(accessLog, inputs),
    onCellEnded: onCellEnded && ((cell, result) => signal?.aborted || onCellEnded(cell, result)),
  }
}
