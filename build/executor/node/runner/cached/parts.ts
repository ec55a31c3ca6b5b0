// Everything about one object that code could change, or reach through it.
import { pathToFileURL } from 'node:url'
import { types } from 'node:util'
import { distFolder } from '../../../../package/dist.ts'
import { digest } from '../../../../shared/digest.ts'
import type { Step } from '../../../cached/kept.ts'
import { items } from '../../../cached/restore.ts'
import { SCOPE_MARK } from '../../../cached/rewrite.ts'
import { streamOf } from '../../../kit/rng.ts'
import { namedKeysOf } from '../../../values/named-keys.ts'
import { internalsOf } from './debugger.ts'
import { freeVariablesOf } from './free-variables.ts'

/** The steps from an object to its parts, and those parts. */
export interface Parts {
  steps: Step[]
  values: unknown[]
  /** Set if it has more, which cannot be read: a generator's progress, say, or a native handle's state. */
  isIncomplete?: boolean
}

export interface PartsContext {
  /** What stands for a name of the lesson's scope, or a global. */
  variable(scope: 'lesson' | 'global', name: string, member: string | undefined): unknown
  /** Whether there is time to look into one more function's scopes. */
  mayInspect(): boolean
  /** Whether the bytes of a buffer matter. */
  hashesBuffers: boolean
}

/** `owner` is the object through which this one was reached. */
export function partsOf(object: object, owner: object | undefined, context: PartsContext): Parts {
  const parts: Parts = { steps: [], values: [] }
  const add = (step: Step, value: unknown): void => {
    parts.steps.push(step)
    parts.values.push(value)
  }
  const addHidden = (): void => {
    for (const [name, value] of internalsOf(object).parts) add([name], value)
  }
  // Its state is stored and restored.
  if (typeof object === 'function' && streamOf(object)) return parts
  if (types.isProxy(object)) {
    addHidden()
    return parts
  }
  const prototype = Object.getPrototypeOf(object)
  add(null, prototype)
  add(extensible, Object.isExtensible(object))
  if (ArrayBuffer.isView(object)) add('buffer', object.buffer)
  for (const key of ArrayBuffer.isView(object) ? namedKeysOf(object) : Reflect.ownKeys(object))
    addProperty(object, key, add)

  if (typeof object === 'function') parts.isIncomplete = !addClosure(object, owner, context, add)
  else if (types.isMap(object) || types.isSet(object)) items(object).forEach((item, index) => void add(index, item))
  else if (types.isDate(object)) add(['time'], Date.prototype.getTime.call(object))
  else if (types.isAnyArrayBuffer(object)) add(['bytes'], context.hashesBuffers && digest(new Uint8Array(object)))
  else if (!ArrayBuffer.isView(object)) {
    const kind = hiddenStateOf(prototype)
    if (kind === 'readable') addHidden()
    parts.isIncomplete = kind === 'native' || (types.isPromise(object) && parts.values.includes('pending'))
  }
  return parts
}

const extensible: Step = ['extensible']

type Add = (step: Step, value: unknown) => void

function addProperty(object: object, key: string | symbol, add: Add): void {
  const property = Reflect.getOwnPropertyDescriptor(object, key) as PropertyDescriptor
  if ('value' in property) add(typeof key === 'string' ? key : [String(key)], property.value)
  else for (const kind of ['get', 'set'] as const) add([`${kind} ${String(key)}`], property[kind])
}

const sourceOf = (callable: unknown): string => Function.prototype.toString.call(callable)
const usesPrivateName = (source: string): boolean => source.includes('.#')

/** The closures of Node and of Showwork hold none of the lesson's state. */
const ownScripts = ['node:', distFolder, pathToFileURL(distFolder).href]

/** Adds the variables that a function uses, and returns whether that is all it can reach. */
function addClosure(callable: object, owner: object | undefined, context: PartsContext, add: Add): boolean {
  const source = sourceOf(callable)
  const free = freeVariablesOf(source)
  // V8 does not show a captured `this`. In a class's field, it is the instance.
  const isField = free?.capturesThis && isFieldOf(owner, callable)
  if (isField) add(['this'], owner)
  const isWhole = !free?.capturesThis || isField === true
  if (free?.references.length === 0 && !usesPrivateName(source)) return isWhole
  if (!context.mayInspect()) return false

  const { scopes, parts, script = '' } = internalsOf(callable)
  // Node's `require` hands out modules that are not among the lesson's imports.
  if (ownScripts.some((start) => script.startsWith(start))) return !Object.hasOwn(callable, 'cache')
  for (const [name, value] of parts) add([name], value)
  for (const { name, member } of free?.references ?? []) {
    const scope = scopes.find((each) => Object.hasOwn(each, name))
    const isShared = !scope || Object.hasOwn(scope, SCOPE_MARK)
    add([name], isShared ? context.variable(scope ? 'lesson' : 'global', name, member) : scope[name])
  }
  // Without source, it is bound or else native.
  return free ? isWhole : parts.length > 0
}

function isFieldOf(owner: object | undefined, value: object): boolean {
  if (!owner || Object.getPrototypeOf(owner) === Object.prototype) return false
  return Object.values(Object.getOwnPropertyDescriptors(owner)).some((property) => property.value === value)
}

/** Native classes whose instances hide nothing that changes. */
const transparent = new Set<unknown>(
  [Object, Array, RegExp, Error, Number, String, Boolean, Function].map((type) => type.prototype),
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
