// A job's cached cells, as its runner sees them: each is either run and kept, or restored.
import { setImmediate } from 'node:timers/promises'
import { UserError } from '../../../../shared/user-error.ts'
import { conflictsOf } from '../../../cached/conflicts.ts'
import type { Kept } from '../../../cached/kept.ts'
import { type Plan, planOf } from '../../../cached/plan.ts'
import { restore } from '../../../cached/restore.ts'
import { toKeep, toRestore } from '../../../cached/rewrite.ts'
import type { EditCell, ParsedCell } from '../../../compile/compile.ts'
import type { CachedRuntime, Module } from '../../../compile/runtime.ts'
import type { Host } from '../../../host.ts'
import { streamOf } from '../../../kit/rng.ts'
import type { Modules } from '../../../modules.ts'
import type { CellFrame, Explanation, Need, RunDiagnostic } from '../../../program.ts'
import type { CellResult } from '../../../recording.ts'
import { needsBundle } from '../../module-home.ts'
import { readPacked, writePacked } from '../../packed-files.ts'
import type { CachedCellsJob, Stored } from '../../protocol.ts'
import { activeWork } from '../active-work.ts'
import { ask, retireNow, send } from '../channel.ts'
import { type Session, session, unobserved } from '../session.ts'
import { capture } from './capture.ts'
import { Effects } from './effects.ts'
import { fingerprintOf } from './fingerprint.ts'
import { foreignObjects } from './foreign.ts'
import { holdersNow } from './holders.ts'
import * as refusals from './refusals.ts'
import { type GraphScope, StateGraph } from './state-graph.ts'

type Variables = Record<string, unknown>

/** The cached cell that is running. */
interface Current extends GraphScope {
  graph: StateGraph
  /** See `fingerprintOf`. */
  fingerprint: string | undefined
  diagnosticsBefore: number
  hadActiveWork: boolean
}

export class CachedCells implements CachedRuntime {
  restored: Variables | undefined
  readonly #job: CachedCellsJob
  /** The lesson's modules, with each import noted. */
  readonly modules: Host['modules']
  readonly #needs: Map<string, Need>
  readonly #plans = new Map<number, Plan>()
  readonly #imported = new Map<string, Module>()
  readonly #effects = new Effects()
  #current: Current | undefined

  constructor(job: CachedCellsJob, modules: Modules, needs: Map<string, Need>) {
    this.#job = job
    this.modules = {
      meta: modules.meta,
      import: async (specifier) => this.#note(specifier, await modules.import(specifier)),
    }
    this.#needs = needs
  }

  /** To be called once the job has its session. */
  observe(): void {
    this.#effects.observe()
  }

  transform(cells: ParsedCell[], edit: EditCell): ParsedCell[] {
    return cells.map((cell, index) => {
      const slot = this.#job.cells[index]
      if (!slot) return cell
      const plan = planOf(cells, index)
      this.#plans.set(index, plan)
      return (slot.stored ? toRestore : toKeep)(cell, plan, edit)
    })
  }

  /** Called before the cell's imports, which may read the clock too. */
  cellBegan(cell: number): void {
    if (this.#plans.has(cell)) this.#effects.begin()
  }

  begin(above: Variables): void {
    const { recorder, diagnostics } = this.#session.execution.state
    const plan = this.#plans.get(recorder.cell) as Plan
    const holders = holdersNow(above, this.#imported)
    const scope: GraphScope = { plan, holders, isForeign: foreignObjects(this.#session) }
    const fingerprint = this.#effects.isImpureAbove ? unobserved(() => fingerprintOf(scope)) : undefined
    const graph = new StateGraph(scope)
    this.#current = {
      ...scope,
      graph,
      fingerprint,
      diagnosticsBefore: diagnostics.length,
      hadActiveWork: !!activeWork(),
    }
    if (this.#slot?.stored) return
    unobserved(() => graph.explore(plan.uses))
    this.#effects.watchBuiltins()
  }

  async restore(declared: Variables): Promise<void> {
    const { plan, holders, graph, fingerprint } = this.#current as Current
    const { file, stored } = this.#slot as Required<CachedCellsJob['cells'][number]>
    const isCurrent = fingerprint === stored.fingerprint && this.#effects.areAsStored(stored.files)
    const packed = isCurrent && unobserved(() => readPacked(file, stored.packedFile))
    if (!packed) {
      send({ type: 'unrestorable', cell: plan.cell })
      retireNow('')
    }
    send({ type: 'restored', cell: plan.cell })
    for (const specifier of stored.kept.pathModules) await this.modules.import(specifier)
    for (const need of stored.needs) this.#needs.set(`${need.kind} ${need.name}`, need)
    const { state, kit } = this.#session.execution
    const hiddenPart = (object: object, name: string): unknown => graph.hiddenPart(object, name)
    this.restored = unobserved(() =>
      restore(stored.kept, packed, { state, holders, declared, rng: kit.rng, streamOf, hiddenPart }),
    )
    this.#end(stored.writes)
    this.#refuseConflicts(plan, stored.kept)
  }

  async keep(variables: Variables): Promise<void> {
    const current = this.#current as Current
    const { plan, graph, fingerprint } = current
    const { file } = this.#slot as CachedCellsJob['cells'][number]
    // A cell may end within the callback of its last read, which is active until that returns.
    if (!current.hadActiveWork && activeWork()) await setImmediate()
    const { files, writes, refusal } = this.#effects.summary()
    this.#end(writes)
    const cause = refusal ?? (!current.hadActiveWork && activeWork() ? refusals.leavesWorkRunning : undefined)
    if (cause) return this.#refuse([[cause, { cell: plan.cell }]])

    const { recorder, diagnostics, random } = this.#session.execution.state
    try {
      const { packed, isPortable, ...found } = unobserved(() =>
        capture(graph, current, holdersNow(variables, this.#imported), random),
      )
      const kept: Kept = {
        ...found,
        result: recorder.recording.cells[plan.cell] as CellResult,
        // A bundle's positions mean nothing in another run.
        diagnostics: diagnostics
          .slice(current.diagnosticsBefore)
          .map((each) => ({ ...each, frames: each.frames.filter((frame) => 'cell' in frame) })),
        modules: [...this.#imported.keys()],
      }
      const packedFile = unobserved(() => writePacked(file, packed))
      const needs = [...this.#needs.values()].filter(({ cell }) => cell !== undefined)
      const { root } = this.#session.job
      const holdsRoot = packed.json.includes(JSON.stringify(root).slice(1, -1))
      const stored: Stored | undefined = packedFile && {
        kept,
        packedFile,
        needs,
        fingerprint,
        files,
        writes,
        isPortable,
        root: holdsRoot ? root : undefined,
      }
      if (stored) send({ type: 'kept', cell: plan.cell, stored })
      this.#refuseConflicts(plan, kept)
    } catch (thrown) {
      if (!(thrown instanceof UserError)) throw thrown
      this.#refuse([[refusals.isTooLarge(thrown), { cell: plan.cell }]])
    }
  }

  /** A module that the running cached cell imports may be changed by it. */
  #note(specifier: string, module: Module): Module {
    if (!needsBundle(specifier)) return module
    this.#imported.set(specifier, module)
    if (!this.#current?.holders.has(specifier)) this.#current?.holders.set(specifier, { ...module })
    if (!this.#slot?.stored) unobserved(() => this.#current?.graph.explore([[specifier]]))
    return module
  }

  get #session(): Session {
    return session() as Session
  }

  get #slot(): CachedCellsJob['cells'][number] | undefined {
    return this.#current && this.#job.cells[this.#current.plan.cell]
  }

  #end(writes: boolean): void {
    this.#current = undefined
    this.#effects.end(writes)
  }

  #refuseConflicts(plan: Plan, kept: Kept): void {
    const cached = { cell: plan.cell }
    const conflicts = conflictsOf(plan, kept).map(
      (each): Refusal => [refusals.conflict(each), each.use.frame(), cached],
    )
    // A module that is first imported below cannot be looked into, since it has not been evaluated.
    const changed = kept.modules.filter((specifier) => kept.lost.some(([holder]) => holder === specifier))
    const unknown = plan.laterUses.filter(
      ({ onlyLoads, name }) => onlyLoads !== undefined && !kept.modules.includes(name),
    )
    const shared =
      changed.length > 0 && unknown.length > 0
        ? ask({ type: 'shared', changed, others: unknown.map(({ name }) => name) })
        : []
    const sharers = unknown.flatMap(({ name, frame }, at): Refusal[] =>
      shared[at] ? [[refusals.sharesCode(name, shared[at]), frame(), cached]] : [],
    )
    this.#refuse([...conflicts, ...sharers])
  }

  #refuse(found: Refusal[]): void {
    if (found.length === 0 || this.#job.isLenient) return
    const { recording, state } = this.#session.execution
    const errors = found.map(
      ([explanation, ...frames]): RunDiagnostic => ({ severity: 'error', ...explanation, frames }),
    )
    this.#session.abort({ recording, diagnostics: [...state.diagnostics, ...errors] })
  }
}

type Refusal = [Explanation, ...CellFrame[]]
