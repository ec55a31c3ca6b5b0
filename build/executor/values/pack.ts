import { UserError } from '../../shared/user-error.ts'
import { itemsOf } from './items.ts'
import { type Entry, mostPackedMegabytes, type Packed, type Slot, sizeOf, type Table } from './packed.ts'

/** Why a variable cannot be packed: `model.predict` is `a function`. */
export interface Refusal {
  path: string
  what: string
}

export interface PackOptions {
  /** JSON for an object that is to be found again, and not copied. `unpack` must be given the reverse. */
  toExternal?(object: object): unknown
}

/** What differs between Node and a browser. */
export interface Platform {
  /** The keys of a view that are not indexes. */
  namedKeysOf(view: ArrayBufferView): (string | symbol)[]
  bufferPrototype?: object
}

const views = 'Int8 Uint8 Uint8Clamped Int16 Uint16 Int32 Uint32 Float16 Float32 Float64 BigInt64 BigUint64'.split(' ')
const errors = ['', 'Eval', 'Range', 'Reference', 'Syntax', 'Type', 'URI'].map((kind) => `${kind}Error`)
const names = [
  ...'Object Array Map Set Date RegExp Number String Boolean ArrayBuffer DataView'.split(' '),
  ...views.map((kind) => `${kind}Array`),
  ...errors,
]
const types = new Map<unknown, string>(names.map((name) => [Reflect.get(globalThis, name)?.prototype, name]))
types.set(null, 'null')

export const isDataPrototype = (prototype: unknown): boolean => types.has(prototype)

/** From this length, an array of numbers is stored in binary. */
const longArray = 1000

/**
 * Copies what `structuredClone` would, with its shared references and cycles. Where that would give something that
 * behaves differently, such as a class instance without its methods, the variable is left out and is among `refused`.
 * The buffers are the variables' own, so they must be stored before any cell runs again.
 */
export function packOn(
  platform: Platform,
  variables: Record<string, unknown>,
  options: PackOptions = {},
): { packed: Packed; refused: Map<string, Refusal> } {
  const packer = new Packer({ ...options, ...platform })
  const refused = new Map<string, Refusal>()
  for (const [name, value] of Object.entries(variables)) {
    const refusal = packer.add(name, value)
    if (refusal) refused.set(name, refusal)
  }
  const packed = { json: stringify(packer.table), buffers: packer.buffers }
  if (sizeOf(packed) > mostPackedMegabytes * 1e6) throw tooLarge()
  return { packed, refused }
}

function stringify(table: Table): string {
  try {
    return JSON.stringify(table)
  } catch {
    // Longer than a string can be.
    throw tooLarge()
  }
}

function tooLarge(): UserError {
  return new UserError(
    `The variables to be stored take more than ${mostPackedMegabytes} MB.`,
    'Keep only what later cells need, and declare the rest inside a block or a function. This limit cannot be raised.',
  )
}

class Unpackable extends Error {
  readonly step: string

  constructor(what: string, step = '') {
    super(what)
    this.step = step
  }
}

/** It works breadth first, since a long linked list would overflow the stack. */
class Packer {
  readonly table: Table = { variables: Object.create(null), objects: [] }
  readonly buffers: ArrayBuffer[] = []
  readonly #options: PackOptions & Platform
  readonly #indexes = new Map<object, number>()
  /** By index: each object, and the object and key by which it was first reached. */
  readonly #reached: { object: object; parent: number; key: string | number }[] = []
  #current = -1

  constructor(options: PackOptions & Platform) {
    this.#options = options
  }

  /** Adds a variable whole, or not at all. */
  add(name: string, value: unknown): Refusal | undefined {
    const { objects, variables } = this.table
    const [objectsBefore, buffersBefore] = [objects.length, this.buffers.length]
    this.#current = -1
    try {
      const slot = this.#slot(value, name)
      for (this.#current = objectsBefore; this.#current < this.#reached.length; this.#current++)
        objects.push(this.#entry(this.#reached[this.#current]?.object as object))
      variables[name] = slot
      return undefined
    } catch (thrown) {
      if (!(thrown instanceof Unpackable)) throw thrown
      const path = (this.#pathOf(this.#current) + thrown.step).replace(/^\./, '')
      for (const { object } of this.#reached.splice(objectsBefore)) this.#indexes.delete(object)
      objects.length = objectsBefore
      this.buffers.length = buffersBefore
      return { path, what: thrown.message }
    }
  }

  #slot(value: unknown, key: string | number): Slot {
    if (value === null || typeof value === 'string' || typeof value === 'boolean') return value
    if (value === undefined) return []
    if (typeof value === 'bigint') return ['bigint', String(value)]
    if (typeof value === 'symbol') throw new Unpackable('a symbol', stepOf(key))
    if (typeof value === 'number') {
      if (Object.is(value, -0)) return ['number', '-0']
      return Number.isFinite(value) ? value : ['number', String(value)]
    }
    let index = this.#indexes.get(value)
    if (index === undefined) {
      index = this.#reached.push({ object: value, parent: this.#current, key }) - 1
      this.#indexes.set(value, index)
    }
    return [index]
  }

  #entry(object: object): Entry {
    const external = this.#options.toExternal?.(object)
    if (external !== undefined) return { type: 'external', data: external }
    const prototype = Object.getPrototypeOf(object)
    const base = types.has(prototype) ? undefined : this.#collectionBase(prototype)
    const type = base ?? (prototype === this.#options.bufferPrototype ? 'Buffer' : types.get(prototype))
    if (!type || typeof object === 'function') throw new Unpackable(describe(object))
    if (ArrayBuffer.isView(object)) {
      const view: Entry = { type, data: [this.#slot(object.buffer, 'buffer'), object.byteOffset, object.byteLength] }
      for (const key of this.#options.namedKeysOf(object)) this.#addProperty(view, object, key)
      return view
    }
    const keys = Reflect.ownKeys(object)
    const isDense = Array.isArray(object) && keys[object.length] === 'length'
    const entry = isDense ? this.#elements(object) : this.#contents(object, type)
    // An array's keys are its indexes and then `length`, and so are a string's.
    const others = isDense || object instanceof String ? keys.slice(keys.indexOf('length') + 1) : keys
    if (base) entry.prototype = this.#slot(prototype, 'constructor')
    if (!Object.isExtensible(object))
      entry.lock = Object.isFrozen(object) ? 'freeze' : Object.isSealed(object) ? 'seal' : 'preventExtensions'
    for (const key of others) this.#addProperty(entry, object, key)
    return entry
  }

  /** A subclass of `Map` or `Set`, such as `d3.group` gives, is data if the class is external and has no private fields. */
  #collectionBase(prototype: object): string | undefined {
    const base = types.get(Object.getPrototypeOf(prototype))
    const isPlain = (base === 'Map' || base === 'Set') && !String(prototype.constructor).includes('#')
    return isPlain && this.#options.toExternal?.(prototype) !== undefined ? base : undefined
  }

  #elements(array: unknown[]): Entry {
    if (array.length >= longArray && array.every((item) => typeof item === 'number'))
      return { type: 'numbers', data: this.buffers.push(new Float64Array(array).buffer) - 1 }
    return { type: 'Array', items: array.map((item, index) => this.#slot(item, index)) }
  }

  #contents(object: object, type: string): Entry {
    if (type === 'Object') return {}
    if (object instanceof Map || object instanceof Set) {
      return { type, items: itemsOf(object).map((item) => this.#slot(item, '…')) }
    }
    if (object instanceof RegExp) return { type, data: [object.source, object.flags] }
    if (object instanceof ArrayBuffer) {
      if (Reflect.get(object, 'resizable')) throw new Unpackable('a resizable buffer')
      return { type, data: this.buffers.push(object) - 1 }
    }
    const isBoxed = /^(?:Date|Number|String|Boolean)$/.test(type)
    return isBoxed ? { type, data: this.#slot(object.valueOf(), '') } : { type }
  }

  #addProperty(entry: Entry, object: object, key: string | symbol): void {
    if (typeof key === 'symbol') throw new Unpackable('a property named by a symbol', `[${String(key)}]`)
    const { enumerable, writable } = Object.getOwnPropertyDescriptor(object, key) as PropertyDescriptor
    // Newer engines make an error's stack a getter.
    const isStack = key === 'stack' && object instanceof Error
    if (writable === undefined && !isStack) throw new Unpackable('a getter', stepOf(key))
    if (writable === false && entry.lock !== 'freeze') entry.readOnly = [...(entry.readOnly ?? []), key]
    const slot = this.#slot(Reflect.get(object, key), key)
    entry.properties ??= {}
    if (key === '__proto__') Object.defineProperty(entry.properties, key, { value: slot, enumerable: true })
    else entry.properties[key] = slot
    if (!enumerable) entry.nonEnumerable = [...(entry.nonEnumerable ?? []), key]
  }

  #pathOf(index: number): string {
    let path = ''
    for (let at = this.#reached[index]; at; at = this.#reached[at.parent]) path = stepOf(at.key) + path
    return path
  }
}

function stepOf(key: string | number): string {
  if (typeof key === 'number' || key === '…') return `[${key}]`
  return /^[\p{ID_Start}$_][\p{ID_Continue}$]*$/u.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`
}

function describe(object: object): string {
  if (typeof object === 'function') return 'a function'
  const name: unknown = Object.getPrototypeOf(object)?.constructor?.name
  if (name && name !== 'Object') return `an instance of \`${name}\``
  return Symbol.iterator in object ? 'an iterator' : 'an object with a prototype of its own'
}
