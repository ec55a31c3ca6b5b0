import { conflictsOf } from '../../cached/conflicts.ts'
import { planOf } from '../../cached/plan.ts'
import { toKeep, toRestore } from '../../cached/rewrite.ts'
import type { CompileOptions } from '../../compile/compile.ts'
import type { StoredCell } from '../messages.ts'
import { avoids, type KeepPlan, keepPlanOf } from './keep-plan.ts'

/** Rewrites the cached cells: those in `stored` to be skipped, and the others to be kept. That fills `keepPlans`. */
export function rewriter(stored: StoredCell[]): {
  transform: CompileOptions['transform']
  keepPlans: Map<number, KeepPlan>
} {
  const keepPlans = new Map<number, KeepPlan>()
  return {
    keepPlans,
    transform(cells, edit) {
      let maySkip = true
      return cells.map((cell, at) => {
        if (!cell.isCached) return cell
        const plan = planOf(cells, at)
        const keepPlan = keepPlanOf(cells, plan)
        const { kept, offLimits } = stored.find((each) => each.cell === at) ?? {}
        // The reader's edit below may need what was not stored. Then the cell runs, and so do the cached ones after it.
        maySkip &&= kept !== undefined && conflictsOf(plan, kept).length === 0
        maySkip &&= !offLimits || (keepPlan !== undefined && avoids(keepPlan, offLimits))
        if (kept && maySkip) return toRestore(cell, plan, edit, kept)
        if (keepPlan) keepPlans.set(at, keepPlan)
        return keepPlan ? toKeep(cell, plan, edit) : cell
      })
    },
  }
}
