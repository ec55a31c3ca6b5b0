import { canTake, type Setting } from '../../executor/inputs.ts'
import type { Choices } from '../../executor/worker/messages.ts'
import type { Item } from '../page/work.ts'
import { seedControl, seedKey } from './seed.ts'

/** By key. The seed is one of them, under `seedKey`. */
export type Values = Map<string, Setting>

export function valuesOf({ settings, seed }: Item): Values {
  const entries = Object.entries<unknown>({
    ...(typeof settings === 'object' && settings),
    [seedKey]: seed || undefined,
  })
  return new Map(entries.filter((entry): entry is [string, Setting] => /string|number|boolean/.test(typeof entry[1])))
}

export function choicesOf(values: Values): Choices {
  const seed = values.get(seedKey)
  const settings = Object.fromEntries([...values].filter(([key]) => key !== seedKey))
  return { settings, seed: canTake(seedControl, seed) ? Number(seed) : 0 }
}

export function assign(values: Values, key: string, value: Setting | undefined): void {
  if (value === undefined) values.delete(key)
  else values.set(key, value)
}

export const differing = (one: Values, other: Values): string[] =>
  [...new Set([...one.keys(), ...other.keys()])].filter((key) => one.get(key) !== other.get(key))
