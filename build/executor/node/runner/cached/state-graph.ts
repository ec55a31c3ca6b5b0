import { GLOBALS, type Path, type Root, type Step } from '../../../cached/kept.ts'
import type { Plan } from '../../../cached/plan.ts'
import { Closures } from './closures.ts'
import type { Holders } from './holders.ts'
import { type Parts, partsOf } from './parts.ts'

/** A `Root` as an object of the graph. Its one part is its value, or for a whole holder its parts are its members. */
export class RootNode {
  readonly root: Root

  constructor(root: Root) {
    this.root = root
  }
}

export interface GraphNode extends Parts {
  /** The object through which it was first reached, and which of that one's parts it is. */
  parent?: object
  position: number
}

export interface GraphScope {
  plan: Plan
  /** A holder that is missing here is not looked into. */
  holders: Holders
  /** Whether an object is Showwork's or Node's, and so no part of the lesson's state. */
  isForeign(object: object): boolean
}

/** How many closures one exploration inspects, which is under a second's work. */
const mostInspections = 1200

/** The objects that can be reached from some roots, each with the parts that it had when it was found. */
export class StateGraph {
  readonly nodes = new Map<object, GraphNode>()
  readonly #scope: GraphScope
  readonly #roots = new Map<string, RootNode>()

  constructor(scope: GraphScope) {
    this.#scope = scope
  }

  nodeOf(root: Root): RootNode {
    const key = JSON.stringify([root[0], root[1]])
    if (!this.#roots.has(key)) this.#roots.set(key, new RootNode(root))
    return this.#roots.get(key) as RootNode
  }

  /**
   * Adds what `roots` reach, breadth first, so that paths are short and one large package cannot use up the inspections
   * before a small helper has had its few. With `isDone`, only references matter, and it says where to go no further.
   */
  explore(roots: Root[], isDone?: (object: object, parts: Parts) => boolean): void {
    const closures = this.#closures(mostInspections)
    const queue: [object: object, parent: object | undefined, position: number][] = []
    for (const root of roots) queue.push([this.nodeOf(root), undefined, 0])
    let lastSteps: Step[] = []
    for (const [object, parent, position] of queue) {
      if (this.nodes.has(object)) continue
      const { steps, values, gap } = this.#read(object, parent, closures, !isDone)
      // The rows of a table share one list.
      if (steps.length !== lastSteps.length || steps.some((step, at) => step !== lastSteps[at])) lastSteps = steps
      const node = { steps: lastSteps, values, gap, parent, position }
      this.nodes.set(object, node)
      if (isDone?.(object, node)) continue
      values.forEach((value, at) => {
        if (this.#isTracked(value) && !this.nodes.has(value)) queue.push([value, object, at])
      })
    }
  }

  /** Returns a function that gives an object's parts as they are now. */
  rereader(): (object: object) => Parts {
    const closures = this.#closures()
    return (object) => this.#read(object, this.nodes.get(object)?.parent, closures, true)
  }

  /** From the nearest root. */
  pathTo(object: object): Path {
    const steps: Step[] = []
    for (let at = object; !(at instanceof RootNode); ) {
      const { parent, position } = this.nodes.get(at) as Required<GraphNode>
      if (parent instanceof RootNode) return [...(parent.root as [string, string]), ...steps.reverse()]
      steps.push(this.nodes.get(parent)?.steps[position] as Step)
      at = parent
    }
    return (object as RootNode).root as [string, string]
  }

  /** One of an object's parts that only the inspector sees. */
  hiddenPart(object: object, name: string): unknown {
    const { steps, values } = partsOf(object, undefined, this.#closures(), false)
    return values[steps.findIndex((step) => Array.isArray(step) && step[0] === name)]
  }

  #read(object: object, parent: object | undefined, closures: Closures, withBytes: boolean): Parts {
    if (object instanceof RootNode) return this.#readRoot(object.root)
    const parts = partsOf(object, parent, closures, withBytes)
    const global = parts.values.indexOf(globalThis)
    if (global >= 0) parts.values[global] = this.nodeOf([GLOBALS])
    return parts
  }

  #readRoot([holder, member]: Root): Parts {
    const members = this.#scope.holders.get(holder) ?? {}
    if (member !== undefined)
      return { steps: [member], values: [Object.hasOwn(members, member) ? Reflect.get(members, member) : undefined] }
    const steps = Object.keys(members)
    return { steps, values: steps.map((name) => this.nodeOf([holder, name])) }
  }

  #isTracked(value: unknown): value is object {
    return (
      (typeof value === 'function' || (typeof value === 'object' && value !== null)) && !this.#scope.isForeign(value)
    )
  }

  #closures(inspections = Number.POSITIVE_INFINITY): Closures {
    return new Closures(this.#scope.plan, (root) => this.nodeOf(root), inspections)
  }
}
