// Everything about one object that code could change, or reach through it.
import { types } from 'node:util'
import { digest } from '../../../../shared/digest.ts'
import type { Step } from '../../../cached/kept.ts'
import { streamOf } from '../../../kit/rng.ts'
import { itemsOf } from '../../../values/items.ts'
import { namedKeysOf } from '../../packing/named-keys.ts'
import { type Closures, type Gap, sourceOf, usesPrivateName } from './closures.ts'
import { type Internals, internalsOf } from './debugger.ts'

/** The steps from an object to its parts, and those parts. */
export interface Parts {
  steps: Step[]
  values: unknown[]
  /** Set if it has more: a generator's progress, say, or a native handle's state. */
  gap?: Gap
}

/** `owner` is the object through which this one was reached. A buffer's bytes count only `withBytes`. */
export function partsOf(object: object, owner: object | undefined, closures: Closures, withBytes: boolean): Parts {
  if (types.isProxy(object)) return withHidden({ steps: [], values: [] }, internalsOf(object))
  // Its state is stored and restored.
  if (typeof object === 'function' && streamOf(object)) return { steps: [], values: [] }
  const prototype = Object.getPrototypeOf(object)
  const parts: Parts = { steps: [null, extensible], values: [prototype, Object.isExtensible(object)] }
  const isView = ArrayBuffer.isView(object)
  for (const key of isView ? namedKeysOf(object) : Reflect.ownKeys(object)) addProperty(parts, object, key)
  if (prototype === Object.prototype || prototype === Array.prototype) return parts
  if (typeof object === 'function') return withHidden(parts, closures.read(object, owner))

  if (isView) add(parts, 'buffer', object.buffer)
  else if (types.isAnyArrayBuffer(object)) add(parts, ['bytes'], withBytes && digest(new Uint8Array(object)))
  // A package's scratch date has a proxy for its prototype, until anything reads its time.
  else if (types.isDate(object)) add(parts, ['time'], types.isProxy(prototype) || Date.prototype.getTime.call(object))
  else {
    if (types.isMap(object) || types.isSet(object)) itemsOf(object).forEach((item, at) => void add(parts, at, item))
    // A subclass's prototype inherits as an instance does, but is none.
    const isPrototype =
      Object.hasOwn(object, 'constructor') || (typeof owner === 'function' && owner.prototype === object)
    const kind = isPrototype ? undefined : hiddenStateOf(prototype)
    if (kind === 'readable') withHidden(parts, internalsOf(object))
    if (kind === 'native' || (types.isPromise(object) && parts.values.includes('pending'))) parts.gap = 'hidden'
  }
  return parts
}

const extensible: Step = ['extensible']

function add({ steps, values }: Parts, step: Step, value: unknown): void {
  steps.push(step)
  values.push(value)
}

function withHidden(parts: Parts, hidden: { parts: Internals['parts']; gap?: Gap }): Parts {
  for (const [name, value] of hidden.parts) add(parts, [name], value)
  return Object.assign(parts, { gap: hidden.gap })
}

function addProperty(parts: Parts, object: object, key: string | symbol): void {
  const property = Reflect.getOwnPropertyDescriptor(object, key) as PropertyDescriptor
  if ('value' in property) add(parts, typeof key === 'string' ? key : [String(key)], property.value)
  else for (const kind of ['get', 'set'] as const) add(parts, [`${kind} ${String(key)}`], property[kind])
}

/** Native classes whose instances hide nothing that changes. */
const transparent = new Set<unknown>(
  [Object, Array, Map, Set, RegExp, Error, Number, String, Boolean, Function].map((type) => type.prototype),
)
const readable = new Set<unknown>([Promise, WeakMap, WeakSet, WeakRef].map((type) => type.prototype))
const kinds = new WeakMap<object, 'readable' | 'native' | undefined>()

/** Whether the instances of a prototype have state beyond their properties, and whether the inspector shows that. */
function hiddenStateOf(prototype: object | null): 'readable' | 'native' | undefined {
  if (prototype === null || transparent.has(prototype)) return undefined
  if (readable.has(prototype)) return 'readable'
  if (!kinds.has(prototype)) {
    const properties = Object.getOwnPropertyDescriptors(prototype)
    const isFixed =
      prototype instanceof Error || String(properties[Symbol.toStringTag as never]?.value).startsWith('Intl.')
    const sources = Object.values(properties).flatMap(({ value }) =>
      typeof value === 'function' ? sourceOf(value) : [],
    )
    const isNative = !isFixed && sources.length > 0 && sources.every((source) => source.endsWith('[native code] }'))
    const inherited = hiddenStateOf(Object.getPrototypeOf(prototype))
    kinds.set(prototype, isNative ? 'native' : (inherited ?? (sources.some(usesPrivateName) ? 'readable' : undefined)))
  }
  return kinds.get(prototype)
}
