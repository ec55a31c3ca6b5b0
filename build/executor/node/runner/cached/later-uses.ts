import { conflictsOf } from '../../../cached/conflicts.ts'
import type { Kept } from '../../../cached/kept.ts'
import type { Plan } from '../../../cached/plan.ts'
import type { RunDiagnostic } from '../../../program.ts'
import { ask } from '../channel.ts'
import { conflict, refusalAt, sharesCode } from './refusals.ts'

/** An error for each thing that a later cell needs, and that skipping the cached cell would lose. */
export function refuseLaterUses(plan: Plan, kept: Kept): RunDiagnostic[] {
  const conflicts = conflictsOf(plan, kept).map((each) =>
    refusalAt(conflict(each), each.use.frame(), { cell: plan.cell }),
  )
  return [...conflicts, ...refuseNewModules(plan, kept)]
}

/** A module that is first imported below has not been evaluated, so only its files tell what it may reach. */
function refuseNewModules({ cell, laterUses }: Plan, { modules, lost }: Kept): RunDiagnostic[] {
  const changed = modules.filter((specifier) => lost.some(([holder]) => holder === specifier))
  const imports = laterUses.filter(({ kind, name }) => kind !== 'name' && !modules.includes(name))
  if (changed.length === 0 || imports.length === 0) return []
  const shared = ask({ type: 'shared', changed, others: imports.map(({ name }) => name) })
  return imports.flatMap(({ name, frame }, at) => {
    const other = shared[at]
    return other ? refusalAt(sharesCode(name, other), frame(), { cell }) : []
  })
}
