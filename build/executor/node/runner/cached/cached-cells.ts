import type { Kept } from '../../../cached/kept.ts'
import { type Plan, planOf } from '../../../cached/plan.ts'
import { toKeep, toRestore } from '../../../cached/rewrite.ts'
import type { EditCell, ParsedCell } from '../../../compile/compile.ts'
import type { CachedRuntime, Module } from '../../../compile/runtime.ts'
import type { Host } from '../../../host.ts'
import { streamOf } from '../../../kit/rng.ts'
import type { Modules } from '../../../modules.ts'
import type { Need, RunDiagnostic } from '../../../program.ts'
import { needsBundle } from '../../module-home.ts'
import type { CachedCellsJob } from '../../protocol.ts'
import { type Session, session, unobserved } from '../session.ts'
import { Builtins } from './builtins.ts'
import { type CellStart, cellStart, type LessonState } from './cell-start.ts'
import { Effects } from './effects.ts'
import { readableExports } from './holders.ts'
import { keepCell } from './keep.ts'
import { refuseLaterUses } from './later-uses.ts'
import { Loading } from './loading.ts'
import { skipCell } from './skip.ts'

type Variables = Record<string, unknown>

/** A job's cached cells, as its runner sees them: each is either run and kept, or skipped. */
export class CachedCells implements CachedRuntime {
  restored: Variables | undefined
  isRefused = false
  /** The lesson's modules, with each import noted. */
  readonly modules: Host['modules']
  readonly #job: CachedCellsJob
  readonly #plans = new Map<number, Plan>()
  readonly #needs: Map<string, Need>
  #lesson!: LessonState
  /** Of the cached cell that is running. */
  #start: CellStart | undefined
  #loading: Loading | undefined

  constructor(job: CachedCellsJob, modules: Modules, needs: Map<string, Need>) {
    this.#job = job
    this.#needs = needs
    this.modules = { meta: modules.meta, import: (specifier) => this.#import(specifier, modules) }
  }

  /** To be called once the job has its session. */
  observe(): void {
    const current = session() as Session
    this.#lesson = {
      needs: this.#needs,
      imported: new Map(),
      effects: new Effects(current),
      builtins: new Builtins(current),
    }
  }

  transform(cells: ParsedCell[], edit: EditCell): ParsedCell[] {
    return cells.map((cell, index) => {
      const slot = this.#job.cells[index]
      if (!slot) return cell
      const plan = planOf(cells, index)
      this.#plans.set(index, plan)
      return slot.stored ? toRestore(cell, plan, edit, slot.stored.kept) : toKeep(cell, plan, edit)
    })
  }

  /** Called before the cell's imports, which may read the clock too. */
  cellBegan(cell: number): void {
    if (!this.#plans.has(cell)) return
    this.#lesson.effects.begin()
    this.#loading = this.#job.cells[cell]?.stored ? undefined : new Loading(this.#lesson)
  }

  begin(above: Variables): void {
    const { cell } = (session() as Session).execution.state.recorder
    const slot = this.#job.cells[cell] as CellStart['slot']
    this.#loading?.end()
    this.#start = cellStart(this.#plans.get(cell) as Plan, slot, above, this.#lesson)
  }

  async restore(declared: Variables): Promise<void> {
    const start = this.#start as CellStart
    const { kept, variables } = await skipCell(start, declared, this.modules)
    this.restored = variables
    this.#end(start, kept)
  }

  async keep(variables: Variables): Promise<void> {
    const start = this.#start as CellStart
    this.#end(start, await keepCell(start, variables, this.#loading as Loading))
  }

  #end({ plan }: CellStart, outcome: Kept | RunDiagnostic): void {
    this.#start = undefined
    if (this.#job.mode === 'renew') return
    const errors = 'severity' in outcome ? [outcome] : refuseLaterUses(plan, outcome)
    session()?.execution.state.diagnostics.push(...errors)
    this.isRefused = errors.length > 0
  }

  /** A module that the running cached cell imports may be changed by it. */
  async #import(specifier: string, modules: Modules): Promise<Module> {
    const start = this.#start
    const draws = (): string | undefined =>
      start && JSON.stringify(streamOf((session() as Session).execution.state.random)?.position())
    const before = draws()
    const module = await modules.import(specifier)
    if (!needsBundle(specifier)) return module
    this.#lesson.imported.set(specifier, module)
    // One that draws random numbers as it loads would get others after a skip, so all its exports count as changed.
    if (start && !start.holders.has(specifier))
      start.holders.set(specifier, start.slot.stored || draws() === before ? readableExports(module) : {})
    if (start && !start.slot.stored) unobserved(() => start.graph.explore([[specifier]]))
    return module
  }
}
