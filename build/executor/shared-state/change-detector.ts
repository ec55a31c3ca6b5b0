// A lesson may have replaced any built-in, so `changed` uses only these saved ones: no array methods, no `for…of`.
const { apply, defineProperty, getOwnPropertyDescriptor, getPrototypeOf, isExtensible, ownKeys } = Reflect
const { freeze, is } = Object
const [eachOfMap, eachOfSet] = [Map.prototype.forEach, Set.prototype.forEach]

/** Node's `util.types`, or what a browser can tell of it. */
export type Types = Record<'isMap' | 'isSet' | 'isProxy', (object: object) => boolean>

interface Watched {
  object: object
  /** The `forEach` of a map or a set. */
  eachItem?: typeof eachOfMap | typeof eachOfSet
  /** Set for Node's modules, whose getters can expose settings such as `events.defaultMaxListeners`. */
  readsGetters: boolean
  /** By the position of its key: whether a property can never change, and so need not be read again. */
  fixed: boolean[]
  state: unknown[]
}

/**
 * Records every object that is reachable from some roots, and tells whether any has been mutated since. It walks the
 * object graph, so there is no list of things to check that could miss one.
 */
export class ChangeDetector {
  /** Each object, and whether its getters are read. */
  readonly #seen: Map<unknown, boolean>
  readonly #watched: Watched[] = []
  readonly #types: Types

  /** Objects that `outer` watches already are skipped. */
  constructor(types: Types, outer?: ChangeDetector) {
    this.#types = types
    this.#seen = new Map(outer ? outer.#seen : [])
  }

  watch(root: unknown, readsGetters = false): void {
    const { isMap, isSet, isProxy } = this.#types
    const pending = [root]
    while (pending.length > 0) {
      const object = pending.pop()
      const isObject = typeof object === 'function' || (typeof object === 'object' && object !== null)
      if (!isObject || this.#seen.get(object)) continue
      const getters = readsGetters && !isProxy(object) && !Object.hasOwn(object, 'constructor')
      // A module may have been reached from a global before a lesson imported it.
      if (this.#seen.has(object) && !(getters && hasGetters(object))) continue
      this.#seen.set(object, getters)
      const eachItem = isMap(object) ? eachOfMap : isSet(object) ? eachOfSet : undefined
      const watched: Watched = { object, eachItem, readsGetters: getters, fixed: [], state: [] }
      // Reading a lazy getter replaces it, so the state is taken in a second pass.
      describe(watched, (part) => pending.push(part))
      watched.fixed = fixProperties(object)
      describe(watched, (part) => watched.state.push(part))
      if (isExtensible(object) || watched.fixed.includes(false) || eachItem) this.#watched.push(watched)
    }
  }

  has(object: object): boolean {
    return this.#seen.has(object)
  }

  /** What has been put on the watched objects, but for those in `except`, and was not there when they were first seen. */
  additions(except: Set<unknown>): unknown[] {
    return this.#watched.flatMap((watched) => {
      if (except.has(watched.object) || !differs([watched])) return []
      const parts: unknown[] = []
      describe(watched, (part) => watched.state.includes(part) || parts.push(part))
      return parts
    })
  }

  /** Returns a function that tells whether any object, but for those in `except`, has been mutated since now. */
  checkpoint(except: Set<unknown>): () => boolean {
    const count = this.#watched.length
    const taken = this.#watched.flatMap((watched): Watched[] => {
      const state: unknown[] = []
      describe(watched, (part) => state.push(part))
      return except.has(watched.object) ? [] : [{ ...watched, state }]
    })
    return () => differs(taken) || differs(this.#watched.slice(count))
  }

  changed(): boolean {
    return differs(this.#watched)
  }
}

function differs(objects: Watched[]): boolean {
  let state: unknown[] = []
  let next = 0
  let same = true
  const compare = (part: unknown): void => {
    if (!is(part, state[next++])) same = false
  }
  for (let index = 0; same && index < objects.length; index++) {
    const watched = objects[index] as Watched
    state = watched.state
    next = 0
    describe(watched, compare)
    if (next !== state.length) same = false
  }
  return !same
}

function hasGetters(object: object): boolean {
  return ownKeys(object).some((key) => getOwnPropertyDescriptor(object, key)?.get)
}

/**
 * Most of what is watched is functions, whose `name` and `length` are slow to read. So those are made non-configurable.
 * Getters and setters are frozen, and then need no comparing: code replaces them, but never adds to one.
 */
function fixProperties(object: object): boolean[] {
  // Not constructors: V8 then keeps failing to optimise the code that calls them.
  const isMethod = typeof object === 'function' && !Object.hasOwn(object, 'prototype')
  return ownKeys(object).map((key) => {
    const { writable, configurable, get, set } = getOwnPropertyDescriptor(object, key) as PropertyDescriptor
    for (const accessor of [get, set]) freeze(accessor)
    const isFixable = isMethod && (key === 'name' || key === 'length')
    return writable === false && (!configurable || (isFixable && defineProperty(object, key, { configurable: false })))
  })
}

/** Emits, in a fixed order, everything about one object that could be mutated. */
function describe({ object, eachItem, readsGetters, fixed }: Watched, emit: (part: unknown) => void): void {
  emit(getPrototypeOf(object))
  emit(isExtensible(object))
  const keys = ownKeys(object)
  for (let index = 0; index < keys.length; index++) {
    const key = keys[index] as PropertyKey
    emit(key)
    if (index < fixed.length && fixed[index]) continue
    const property = getOwnPropertyDescriptor(object, key) as PropertyDescriptor
    emit((property.enumerable ? 1 : 0) | (property.configurable ? 2 : 0) | (property.writable ? 4 : 0))
    if (property.writable !== undefined) emit(property.value)
    else {
      emit(property.get)
      emit(property.set)
      if (readsGetters && property.get) emit(attempt(property.get, object))
    }
  }
  if (eachItem) apply(eachItem, object, [emit])
}

function attempt(getter: () => unknown, object: object): unknown {
  try {
    return apply(getter, object, [])
  } catch {
    return undefined
  }
}
