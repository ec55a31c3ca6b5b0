import { isDataPrototype } from '../../values/pack.ts'
import type { KeepPlan } from './keep-plan.ts'
import { isObject, partsOf } from './object-parts.ts'

/** Stands for all state that a `Snapshot` does not see: that of a module, a closure or an instance of a class. */
export const HIDDEN_STATE = Symbol('hidden state')

type Target = string | typeof HIDDEN_STATE

/** The names through which code could get at one of `targets`. `isKnown` objects are looked after elsewhere. */
export function namesLeadingTo(
  targets: Target[],
  variables: Record<string, unknown>,
  { functions, imported, words }: KeepPlan,
  isKnown: (object: object) => boolean,
): string[] {
  if (targets.length === 0) return []
  const mentionsOf = new Map([...functions].map(([name, names]) => [variables[name], names]))
  /** For each name and object, those that refer to it. */
  const referrers = new Map<Target | object, (string | object)[]>()
  function link(from: string | object, to: Target | object): void {
    if (!referrers.get(to)?.push(from)) referrers.set(to, [from])
  }

  for (const name of imported) link(name, HIDDEN_STATE)
  for (const [name, value] of Object.entries(variables)) if (isObject(value)) link(name, value)
  // A loop over a Map or a Set also visits what is added to it meanwhile.
  for (const value of referrers.keys()) {
    if (!isObject(value) || isKnown(value)) continue
    const mentioned = mentionsOf.get(value)
    for (const name of mentioned ?? []) link(value, name)
    if (!mentioned && !isDataPrototype(Object.getPrototypeOf(value))) link(value, HIDDEN_STATE)
    // A class's own methods are part of its declaration, and are not enumerable.
    const parts = mentioned
      ? [value, Reflect.get(value, 'prototype') ?? {}].flatMap((owner) => Object.values(owner))
      : partsOf(value, words).map(([, part]) => part)
    for (const part of parts) if (isObject(part)) link(value, part)
  }

  const found = new Set<Target | object>(targets)
  for (const each of found) for (const referrer of referrers.get(each) ?? []) found.add(referrer)
  return [...found].filter((each) => typeof each === 'string')
}
