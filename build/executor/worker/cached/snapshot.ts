import { type Path, type Step, VARIABLES } from '../../cached/kept.ts'
import { isObject, type Part, partsOf } from './object-parts.ts'

interface Node {
  /** Unset for a variable. */
  parent?: object
  step: Step
  state: unknown[]
}

/** All that can be seen of the objects that a lesson's variables lead to, at one moment. */
export class Snapshot {
  readonly nodes: Map<object, Node> = new Map()
  readonly #words: string[]

  /** `isShared` objects are the built-in ones, which are watched elsewhere. */
  constructor(variables: object, isShared: (object: object) => boolean, words: string[]) {
    this.#words = words
    const add = (parts: Part[], parent?: object): void => {
      for (const [step, value] of parts) {
        if (isObject(value) && !this.nodes.has(value) && !isShared(value))
          this.nodes.set(value, { parent, step: step as Step, state: [] })
      }
    }
    add(Object.entries(variables))
    for (const [object, node] of this.nodes) {
      const parts = partsOf(object, words)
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
    return [...this.nodes].some(([object, { state }]) => !areSame(state, stateOf(object, partsOf(object, this.#words))))
  }
}

function stateOf(object: object, parts: Part[]): unknown[] {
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
