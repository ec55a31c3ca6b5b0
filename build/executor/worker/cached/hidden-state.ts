import { isDataPrototype } from '../../values/pack.ts'
import type { KeepPlan } from './keep-plan.ts'
import { isObject, partsOf } from './snapshot.ts'

export interface Reachable {
  names: Set<string>
  /** Whether they lead to state that a `Snapshot` does not see: that of a module, a closure or an instance of a class. */
  hasHiddenState: boolean
}

/** What code that mentions `mentions` can get at. `isKnown` objects are looked after elsewhere. */
export function reachableFrom(
  mentions: string[],
  variables: Record<string, unknown>,
  { functions, imported }: KeepPlan,
  isKnown: (object: object) => boolean,
): Reachable {
  const mentionsOf = new Map([...functions].map(([name, names]) => [variables[name], names]))
  const names = new Set<string>()
  const values = new Set<unknown>()
  function mention(name: string): void {
    names.add(name)
    if (Object.hasOwn(variables, name)) values.add(variables[name])
  }

  let hasHiddenState = false
  mentions.forEach(mention)
  for (const value of values) {
    if (!isObject(value) || isKnown(value)) continue
    const mentioned = mentionsOf.get(value)
    mentioned?.forEach(mention)
    hasHiddenState ||= !mentioned && !isDataPrototype(Object.getPrototypeOf(value))
    // A class's own methods are part of its declaration, and are not enumerable.
    const parts = mentioned
      ? [value, Reflect.get(value, 'prototype') ?? {}].flatMap((owner) => Object.values(owner))
      : partsOf(value).map(([, part]) => part)
    for (const part of parts) if (isObject(part)) values.add(part)
  }
  return { names, hasHiddenState: hasHiddenState || [...names].some((name) => imported.has(name)) }
}
