import type { Entry, Packed, Slot, Table } from './packed.ts'

/** Gives the variables that were packed. They take over the buffers, so a `Packed` serves only once. */
export function unpack({ json, buffers }: Packed, fromExternal?: (data: never) => unknown): Record<string, unknown> {
  const { variables, objects }: Table = JSON.parse(json)
  const made: object[] = new Array(objects.length)

  function valueAt(slot: Slot): unknown {
    if (typeof slot !== 'object' || slot === null) return slot
    const [tag, text] = slot
    if (typeof tag !== 'number') return tag === 'number' ? Number(text) : tag && BigInt(text as string)
    made[tag] ??= create(objects[tag] as Entry)
    return made[tag]
  }

  /** An object without what it holds. A plain one is the parsed JSON itself, which `fill` mends in place. */
  function create({ type, data, items, properties }: Entry): object {
    if (type === undefined) return properties ?? {}
    if (type === 'external') return fromExternal?.(data as never) as object
    if (type === 'null') return Object.create(null)
    if (type === 'Array') return items ?? []
    if (type === 'ArrayBuffer') return buffers[data as number] as ArrayBuffer
    if (type === 'numbers') return toArray(new Float64Array(buffers[data as number] as ArrayBuffer))
    if (type === 'RegExp') return new RegExp(...(data as [string, string]))
    const Type = Reflect.get(globalThis, type)
    if (type !== 'DataView' && !Type.prototype.BYTES_PER_ELEMENT)
      return data === undefined ? new Type() : new Type(valueAt(data as Slot))
    const [buffer, offset, bytes] = data as [Slot, number, number]
    const view = [valueAt(buffer), offset, bytes / (Type.prototype.BYTES_PER_ELEMENT ?? 1)]
    return type === 'Buffer' ? Type.from(...view) : new Type(...view)
  }

  function fill(
    object: object,
    { items = [], properties = {}, nonEnumerable, readOnly, prototype, lock }: Entry,
  ): void {
    for (let at = 0; at < items.length; at++) {
      const value = valueAt(items[at] as Slot)
      if (object instanceof Map) object.set(value, valueAt(items[++at] as Slot))
      else if (object instanceof Set) object.add(value)
      else (object as unknown[])[at] = value
    }
    for (const key of Object.keys(properties)) {
      const slot = properties[key] as Slot
      if (object === properties && typeof slot !== 'object' && !nonEnumerable && !readOnly) continue
      const value = valueAt(slot)
      // An array's `length` and a regular expression's `lastIndex` exist already, and cannot be configured.
      const { configurable = true } = Object.getOwnPropertyDescriptor(object, key) ?? {}
      const enumerable = !nonEnumerable?.includes(key)
      Object.defineProperty(object, key, { value, writable: !readOnly?.includes(key), enumerable, configurable })
    }
    if (prototype) Object.setPrototypeOf(object, valueAt(prototype) as object)
    if (lock) (Object[lock] as (object: object) => void)(object)
  }

  objects.forEach((entry, index) => void fill(valueAt([index]) as object, entry))
  return Object.fromEntries(Object.entries(variables).map(([name, slot]) => [name, valueAt(slot)]))
}

/** Several times as fast as `Array.from`. */
function toArray(numbers: Float64Array): number[] {
  const array: number[] = []
  for (let index = 0; index < numbers.length; index++) array.push(numbers[index] as number)
  return array
}
