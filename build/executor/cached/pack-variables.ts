import type { PackOptions, packOn } from '../values/pack.ts'
import { additionsTo, type Callable, isRebuilt } from './declared.ts'
import type { Externals } from './externals.ts'
import { STREAMS } from './kept.ts'
import type { Plan } from './plan.ts'

type Variables = Record<string, unknown>

type Result = ReturnType<typeof packOn>

interface Packing {
  pack(variables: Variables, options: PackOptions): Result
  plan: Plan
  externals: Externals
  isForeign(object: object): boolean
}

/** Packs the variables that a cached cell has declared, and those of `above` that it has `assigned` to. */
export function packVariables(
  above: Variables,
  variables: Variables,
  { plan, externals, isForeign, pack }: Packing,
): Result & { assigned: string[] } {
  const assigned = plan.assignable.filter((name) => !Object.is(above[name], variables[name]))
  const stored = [...plan.own.keys(), ...assigned].map((name) => [
    name,
    plan.declared.has(name) ? additionsTo(variables[name] as Callable, name) : variables[name],
  ])
  // The streams come last, since packing the variables finds some.
  const all = { ...Object.fromEntries(stored), [STREAMS]: externals.streams }
  const { packed, refused } = pack(all, { toExternal: (object) => externals.of(object) })
  for (const name of plan.declared) {
    if (refused.has(name) || isRebuilt(variables[name] as Callable, isForeign))
      refused.set(name, { path: name, what: 'a function or class that is changed after its declaration' })
  }
  return { packed, refused, assigned }
}
