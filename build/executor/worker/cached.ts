// The part of the worker that skips cached cells, with the variables that the build published.
import { conflictsOf } from '../cached/conflicts.ts'
import { GLOBALS, VARIABLES } from '../cached/kept.ts'
import { planOf } from '../cached/plan.ts'
import { modulesToLoad, restore } from '../cached/restore.ts'
import { toRestore } from '../cached/rewrite.ts'
import type { CompileOptions } from '../compile/compile.ts'
import type { CachedRuntime } from '../compile/runtime.ts'
import type { Execution } from '../execution.ts'
import type { Stream } from '../kit/rng.ts'
import { fromText } from '../values/packed.ts'
import type { StoredCell } from './messages.ts'

export type Skipper = CachedRuntime & Required<Pick<CompileOptions, 'transform'>>

/** `streamOf` is the engine's, since this part would have a copy that knows no generators. */
export function skipper(
  stored: StoredCell[],
  execution: () => Execution,
  streamOf: (generator: object) => Stream | undefined,
): Skipper {
  let above: object = {}
  const self: Skipper = {
    transform(cells, edit) {
      const edited = [...cells]
      for (const { cell, kept } of stored) {
        const parsed = cells[cell]
        const plan = parsed && planOf(cells, cell)
        // The reader's edit below may need what was not stored. Then the cell runs, and so do the cached ones after it.
        if (!plan || conflictsOf(plan, kept).length > 0) break
        edited[cell] = toRestore(parsed, plan, edit, kept)
      }
      return edited
    },
    begin(variables) {
      above = variables
    },
    async restore(declared) {
      const { state, kit, runtime } = execution()
      const { kept, variables } = stored.find(({ cell }) => cell === state.recorder.cell) as StoredCell
      const holders = new Map([
        [VARIABLES, above],
        [GLOBALS, globalThis],
      ])
      for (const specifier of modulesToLoad(kept)) holders.set(specifier, await runtime.import(specifier))
      self.restored = restore(kept, fromText(variables), { state, holders, declared, rng: kit.rng, streamOf })
    },
  }
  return self
}
