import { type Path, type Step, VARIABLES } from '../../cached/kept.ts'
import { itemsOf } from '../../values/items.ts'
import { types } from '../types.ts'

interface Node {
  /** Unset for a variable. */
  parent?: object
  step: Step
  state: unknown[]
}

export const isObject = (value: unknown): value is object => Object(value) === value

/** An object's properties and items. A getter is not called: it stands for itself. */
export function partsOf(object: object): [Step | symbol, unknown][] {
  if (ArrayBuffer.isView(object)) return [['buffer', object.buffer], ...namedPartsOf(object)]
  const items = types.isMap(object) || types.isSet(object) ? itemsOf(object as Set<unknown>) : []
  return [...Reflect.ownKeys(object).map((key) => propertyOf(object, key)), ...items.entries()]
}

export function namedKeysOf(view: ArrayBufferView): (string | symbol)[] {
  return Reflect.ownKeys(view).slice(view instanceof DataView ? 0 : (view as Uint8Array).length)
}

const namedPartsOf = (view: ArrayBufferView): [Step | symbol, unknown][] =>
  namedKeysOf(view).map((key) => propertyOf(view, key))

function propertyOf(object: object, key: string | symbol): [Step | symbol, unknown] {
  const { value, get, set } = Object.getOwnPropertyDescriptor(object, key) as PropertyDescriptor
  return [key, get ?? set ?? value]
}

/** All that can be seen of the objects that a lesson's variables lead to, at one moment. */
export class Snapshot {
  readonly nodes: Map<object, Node> = new Map()

  /** `isShared` objects are the built-in ones, which are watched elsewhere. */
  constructor(variables: object, isShared: (object: object) => boolean) {
    const add = (parts: [Step | symbol, unknown][], parent?: object): void => {
      for (const [step, value] of parts) {
        if (isObject(value) && !this.nodes.has(value) && !isShared(value))
          this.nodes.set(value, { parent, step: step as Step, state: [] })
      }
    }
    add(Object.entries(variables))
    for (const [object, node] of this.nodes) {
      const parts = partsOf(object)
      node.state = stateOf(object, parts)
      add(parts, object)
    }
  }

  pathTo(object: object): Path {
    const steps: Step[] = []
    for (let node = this.nodes.get(object); node; node = node.parent && this.nodes.get(node.parent))
      steps.push(node.step)
    return [VARIABLES, ...steps.reverse()] as Path
  }

  changed(): boolean {
    return [...this.nodes].some(([object, { state }]) => !areSame(state, stateOf(object, partsOf(object))))
  }
}

function stateOf(object: object, parts: unknown[][]): unknown[] {
  const state = [Object.getPrototypeOf(object), Object.isExtensible(object), ...parts.flat()]
  if (object instanceof Date) state.push(object.getTime())
  if (object instanceof ArrayBuffer) state.push(new Bytes(object))
  return state
}

class Bytes {
  readonly copy: Uint8Array

  constructor(buffer: ArrayBuffer) {
    // A buffer that has been transferred cannot be read.
    this.copy = buffer.byteLength > 0 ? new Uint8Array(buffer).slice() : new Uint8Array()
  }
}

function areSame(before: ArrayLike<unknown>, now: ArrayLike<unknown>): boolean {
  if (before.length !== now.length) return false
  for (let at = 0; at < before.length; at++) {
    const [one, other] = [before[at], now[at]]
    if (Object.is(one, other)) continue
    if (!(one instanceof Bytes && other instanceof Bytes && areSame(one.copy, other.copy))) return false
  }
  return true
}
