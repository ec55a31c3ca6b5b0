// The part of the worker for cached cells. It skips them with stored variables, and keeps those that had to run.
import { GLOBALS, VARIABLES } from '../../cached/kept.ts'
import { modulesToLoad, restore } from '../../cached/restore.ts'
import type { CachedRuntime } from '../../compile/runtime.ts'
import type { Execution } from '../../execution.ts'
import { fromText, type Packed } from '../../values/packed.ts'
import type { Reply, StoredCell } from '../messages.ts'
import { beginKeeping, type KeepServices } from './keep.ts'
import type { KeepPlan } from './keep-plan.ts'

export { rewriter } from './rewriter.ts'

interface Services extends KeepServices {
  execution(): Execution
  storedCells: Map<number, StoredCell>
  keepPlans?: Map<number, KeepPlan>
  /** Whether the run has no timer waiting, and has changed no global. */
  isUndisturbed(): boolean
  /** Resolves once the promises that can settle have. */
  nextTask(): Promise<void>
  send(reply: Reply): void
}

export function cachedRuntime(services: Services): CachedRuntime {
  const { execution, storedCells, keepPlans, streamOf, isUndisturbed } = services
  let above: object = {}
  let endKeeping: ReturnType<typeof beginKeeping> | undefined
  const self: CachedRuntime = {
    begin(variables) {
      above = variables
      const plan = keepPlans?.get(execution().state.recorder.cell)
      endKeeping =
        plan && isUndisturbed() ? orNothing(() => beginKeeping(plan, variables, execution(), services)) : undefined
    },
    async keep(variables) {
      // With a timer waiting, a pause would let it fire early.
      if (!endKeeping || !isUndisturbed()) return
      await services.nextTask()
      const stored = isUndisturbed() && orNothing(() => endKeeping?.(variables))
      if (stored) services.send({ type: 'kept', stored })
    },
    async restore(declared) {
      const { state, kit, runtime } = execution()
      const stored = storedCells.get(state.recorder.cell) as StoredCell
      const holders = new Map([
        [VARIABLES, above],
        [GLOBALS, globalThis],
      ])
      for (const specifier of modulesToLoad(stored.kept)) holders.set(specifier, await runtime.import(specifier))
      const target = { state, holders, declared, rng: kit.rng, streamOf }
      self.restored = restore(structuredClone(stored.kept), copyOfVariables(stored), target)
    },
  }
  return self
}

/** Variables may be too large, or throw when they are looked at. The cell is then not kept, and the lesson goes on. */
function orNothing<Result>(work: () => Result): Result | undefined {
  try {
    return work()
  } catch {
    return undefined
  }
}

/** Base64 is decoded once. Each run needs buffers of its own, since its variables take them over. */
function copyOfVariables(stored: StoredCell): Packed {
  if (Array.isArray(stored.variables)) stored.variables = fromText(stored.variables)
  const { json, buffers } = stored.variables
  return { json, buffers: buffers.map((buffer) => buffer.slice(0)) }
}
