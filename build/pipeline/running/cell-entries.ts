import { randomUUID } from 'node:crypto'
import path from 'node:path'
import type { AccessLog } from '../../executor/node/access-log.ts'
import type { Bundler } from '../../executor/node/bundler.ts'
import { needsBundle } from '../../executor/node/module-home.ts'
import type { CachedCellsJob, Job, Stored } from '../../executor/node/protocol.ts'
import { foldersFor } from '../../executor/node/supervise.ts'
import { withoutRoot } from '../../executor/node/without-root.ts'
import type { Need } from '../../executor/program.ts'
import { digest } from '../../shared/digest.ts'
import { type Input, isChanging } from '../../shared/inputs.ts'
import { type CellEntry, CellStore } from '../cache/cell-store.ts'
import type { Project } from '../project.ts'

export function keyOf({ cells, imports }: Job, last: number): string {
  return digest(JSON.stringify(cells.slice(0, last + 1).map((cell, index) => [cell, imports?.keys[index]])))
}

/** The cache's entries for one job's cached cells. An entry serves only after those of the cached cells above it. */
export class CellEntries {
  readonly job: CachedCellsJob
  /** Those of the cells that have been restored or kept in this run. */
  readonly done: CellEntry[] = []
  readonly #project: Project
  readonly #program: Job
  readonly #bundler: Bundler
  readonly #store: CellStore
  readonly #cells: number[]
  readonly #usable: CellEntry[]
  readonly #earlierCount: number
  #storing = Promise.resolve()

  constructor(project: Project, job: Job, mode: CachedCellsJob['mode'], bundler: Bundler) {
    this.#project = project
    this.#program = job
    this.#bundler = bundler
    this.#store = new CellStore(project.cache, job.lesson)
    this.#cells = job.cells.flatMap(({ isCached }, cell) => (isCached ? cell : []))
    const earlier = this.#store.read()
    const stale = this.#cells.findIndex((cell, at) => mode === 'renew' || !this.#isCurrent(earlier[at], cell))
    this.#earlierCount = earlier.length
    this.#usable = earlier.slice(0, stale < 0 ? this.#cells.length : stale)
    const slots = this.#cells.slice(0, mode === 'read' ? this.#usable.length : undefined).map((cell, at) => {
      const { name = `${randomUUID()}.bin`, stored } = this.#usable[at] ?? {}
      return [cell, { file: this.#store.fileOf(name), stored }]
    })
    this.job = { mode, cells: Object.fromEntries(slots) }
  }

  get restoredCount(): number {
    return this.done.filter((entry) => this.#usable.includes(entry)).length
  }

  /** Resolves once all that was kept so far is in the index. */
  get stored(): Promise<void> {
    return this.#storing
  }

  /** Returns what the cell would have read. */
  noteRestored(cell: number): Input[] {
    const at = this.#cells.indexOf(cell)
    this.done[at] = this.#usable[at] as CellEntry
    return this.done[at].inputs
  }

  keep(cell: number, stored: Stored, accessLog: AccessLog): void {
    const at = this.#cells.indexOf(cell)
    const reading = this.inputsSoFar(stored.needs, accessLog)
    const { done } = this
    this.#storing = Promise.all([reading, this.#storing]).then(([inputs]) => {
      done.length = Math.min(done.length, at)
      if (done.length < at || inputs.some(isChanging)) return
      const name = path.basename(this.job.cells[cell]?.file as string)
      const kept = withoutRoot(stored.kept, this.#program.root)
      done.push({ key: keyOf(this.#program, cell), inputs, name, stored: { ...stored, kept } })
      this.#store.write(done)
    })
  }

  /** The job's bundle also has what later cells import, so a bundle of just `needs` tells which of its inputs count. */
  async inputsSoFar(needs: Need[], accessLog: AccessLog): Promise<Input[]> {
    const job = this.#program
    const { inputs, bundled } = accessLog.soFar()
    const own = [...inputs, this.#project.fingerprints.input('link', path.posix.dirname(job.lesson))]
    const specifiers = needs.flatMap(({ kind, name }) => (kind === 'import' && needsBundle(name) ? name : []))
    if (specifiers.length === 0) return own
    const bundle = await this.#bundler.bundle(specifiers, foldersFor(path.dirname(job.file), job), 'node')
    const asRead = new Map(bundled.map((input) => [`${input[0]} ${input[1]}`, input]))
    return [...own, ...bundle.inputs.map((input) => asRead.get(`${input[0]} ${input[1]}`) ?? input)]
  }

  /** After an error, the entries of cells that were not reached stay, in case the edit is undone. */
  removeOld(hasFailed: boolean): void {
    if (!hasFailed && this.done.length !== this.#earlierCount) this.#store.write(this.done)
    this.#store.prune()
  }

  #isCurrent(entry: CellEntry | undefined, cell: number): boolean {
    const { root, fingerprints } = this.#project
    if (entry?.key !== keyOf(this.#program, cell)) return false
    return (entry.stored.root ?? root) === root && !fingerprints.firstChanged(entry.inputs)
  }
}
