import { randomUUID } from 'node:crypto'
import path from 'node:path'
import type { AccessLog } from '../../executor/node/access-log.ts'
import { needsBundle } from '../../executor/node/module-home.ts'
import type { Pool } from '../../executor/node/pool.ts'
import type { CachedCellMessage, CachedCellsJob, Job } from '../../executor/node/protocol.ts'
import { foldersFor, type JobResult, type Supervision } from '../../executor/node/supervise.ts'
import { withoutRoot } from '../../executor/node/without-root.ts'
import type { Need } from '../../executor/program.ts'
import { hasErrors } from '../../shared/diagnostic.ts'
import { digest } from '../../shared/digest.ts'
import { type Input, isChanging } from '../../shared/inputs.ts'
import { type CellEntry, CellStore } from '../cache/cell-store.ts'
import type { Project } from '../project.ts'

/** `read` restores what it can and runs the rest as ordinary cells. `use` also stores those, and `renew` restores none. */
export type CellUse = 'read' | 'use' | 'renew'

/** Runs a job that has cached cells. An entry serves only after those of the cached cells above it. */
export async function runWithCachedCells(
  project: Project,
  job: Job,
  use: CellUse,
  pool: Pool,
  supervision: Supervision,
): Promise<JobResult & { restored: number }> {
  const store = new CellStore(project.cache, job.lesson)
  const cached = job.cells.flatMap(({ isCached }, cell) => (isCached ? cell : []))
  const keys = cached.map((cell) => keyOf(job, cell))
  const earlier = use === 'renew' ? [] : store.read()
  const stale = keys.findIndex((key, at) => !isCurrent(earlier[at], key, project))
  const usable = earlier.slice(0, stale < 0 ? keys.length : stale)
  const names = cached.map((_, at) => usable[at]?.name ?? `${randomUUID()}.bin`)
  const slots = (use === 'read' ? cached.slice(0, usable.length) : cached).map((cell, at) => [
    cell,
    { file: store.fileOf(names[at] as string), stored: usable[at]?.stored },
  ])

  /** Those of the cells that have been restored or kept in this run. */
  const entries: CellEntry[] = []
  let storing = Promise.resolve()

  function onCachedCell(message: CachedCellMessage, accessLog: AccessLog): void {
    const at = cached.indexOf(message.cell)
    if (message.type === 'keeping') {
      // So that the bundle is made while the cell runs. An error shows when it is asked for again.
      importedFiles(job, message.needs, [], supervision).catch(() => {})
      return
    }
    if (message.type === 'restored') {
      const entry = usable[at] as CellEntry
      for (const input of entry.inputs) accessLog.noteRead(input)
      supervision.onUse?.(accessLog, entry.inputs)
      entries[at] = entry
      return
    }
    const { stored } = message
    const used = accessLog.soFar()
    storing = storing.then(async () => {
      const inputs = [...used.inputs, ...(await importedFiles(job, stored.needs, used.bundled, supervision))]
      inputs.push(project.fingerprints.input('link', path.posix.dirname(job.lesson)))
      entries.length = Math.min(entries.length, at)
      if (entries.length < at || inputs.some(isChanging)) return
      entries.push({
        key: keys[at] as string,
        inputs,
        name: names[at] as string,
        stored: { ...stored, kept: withoutRoot(stored.kept, job.root) },
      })
      store.write(entries)
    })
  }

  const cachedJob: CachedCellsJob = { cells: Object.fromEntries(slots), isLenient: use === 'renew' }
  const result = await pool.run({ ...job, cached: cachedJob }, { ...supervision, onCachedCell }).finally(() => storing)
  if (use !== 'read') {
    // After an error, the entries of cells that were not reached stay, in case the edit is undone.
    if (!hasErrors(result.diagnostics) && (use === 'renew' || entries.length !== earlier.length)) store.write(entries)
    store.prune()
  }
  const restored = entries.filter((entry) => usable.includes(entry)).length
  return { ...result, cached: entries.map(({ stored }) => stored.packedFile.checksum), restored }
}

function keyOf({ cells, imports }: Job, last: number): string {
  return digest(JSON.stringify(cells.slice(0, last + 1).map((cell, index) => [cell, imports?.keys[index]])))
}

function isCurrent(entry: CellEntry | undefined, key: string, { root, fingerprints }: Project): boolean {
  return entry?.key === key && (entry.stored.root ?? root) === root && !fingerprints.firstChanged(entry.inputs)
}

/** The job's bundle also has what later cells import. These are the inputs of the rest, with the fingerprints that it read. */
async function importedFiles(job: Job, needs: Need[], bundled: Input[], { bundler }: Supervision): Promise<Input[]> {
  const specifiers = needs.flatMap(({ kind, name }) => (kind === 'import' && needsBundle(name) ? name : []))
  if (specifiers.length === 0) return []
  const { inputs } = await bundler.bundle(specifiers, foldersFor(path.dirname(job.file), job), 'node')
  const asRead = new Map(bundled.map((input) => [`${input[0]} ${input[1]}`, input]))
  return inputs.map((input) => asRead.get(`${input[0]} ${input[1]}`) ?? input)
}
