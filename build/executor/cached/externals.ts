import type { RunState } from '../execution.ts'
import type { Stream } from '../kit/rng.ts'
import { type External, GLOBALS, type Path, type Streams } from './kept.ts'
import type { Plan } from './plan.ts'

/** The objects that were there before the cell. */
interface StateGraph {
  nodes: Map<object, unknown>
  pathTo(object: object): Path
}

interface GraphScope {
  plan: Plan
  holders: Map<string, object>
  isForeign(object: object): boolean
  streamOf(generator: object): Stream | undefined
}

/** Names the objects that a cached cell's variables refer to, and that are not to be copied. */
export class Externals {
  /** Its `own` grows as variables are packed. */
  readonly streams: Streams
  /** Whether every path can be followed without the inspector, as in a browser. */
  isPortable = true
  /** The holders, and the names of the globals, in which those paths start. */
  readonly pathRoots = new Set<string>()
  readonly #graph: StateGraph
  readonly #scope: GraphScope
  /** The names of the cell's functions and classes. */
  readonly #declared: Map<unknown, string>
  readonly #generators = new Map<Stream, number>()

  /** `variables` are the lesson's, as the cell ends. */
  constructor(
    graph: StateGraph,
    scope: GraphScope,
    variables: Record<string, unknown>,
    { random, recorder }: RunState,
  ) {
    const { plan, streamOf } = scope
    this.#graph = graph
    this.#scope = scope
    this.#declared = new Map([...plan.declared].map((name) => [variables[name], name]))
    const above = new Map<Stream, object>()
    for (const object of graph.nodes.keys()) {
      const stream = streamOf(object)
      if (stream && !above.has(stream)) above.set(stream, object)
    }
    this.streams = {
      console: recorder.consoleState,
      random: streamOf(random)?.position() as object,
      above: [...above].map(([stream, object]) => [this.#pathTo(object), stream.position()]),
      own: [],
    }
  }

  of(object: object): External | undefined {
    if (this.#graph.nodes.has(object)) return { path: this.#pathTo(object) }
    if (this.#declared.has(object)) return { declared: this.#declared.get(object) as string }
    if (this.#scope.isForeign(object)) return this.#builtin(object)
    const { streamOf } = this.#scope
    const stream = streamOf(object)
    // One that has been given more properties is no longer what `rng` makes.
    if (!stream || !Object.values(object).every((member) => streamOf(member))) return undefined
    if (!this.#generators.has(stream)) this.#generators.set(stream, this.streams.own.push(stream.position()) - 1)
    const method = typeof object === 'function' ? object.name : undefined
    return { generator: this.#generators.get(stream) as number, method }
  }

  #pathTo(object: object): Path {
    const path = this.#graph.pathTo(object)
    this.isPortable &&= path.every((step) => !Array.isArray(step) && typeof step !== 'symbol')
    this.pathRoots.add(path[0] === GLOBALS ? path[1] : path[0])
    return path
  }

  /** A global such as `Number`, or a member of one such as `Math.sqrt`. */
  #builtin(object: object): External | undefined {
    const globals = this.#scope.holders.get(GLOBALS) ?? {}
    const member: string = Reflect.getOwnPropertyDescriptor(object, 'name')?.value
    for (const [name, value] of Object.entries(globals)) {
      if (value === object) return { path: [GLOBALS, name] }
      if (Reflect.getOwnPropertyDescriptor(Object(value), member)?.value === object)
        return { path: [GLOBALS, name, member] }
    }
    return undefined
  }
}
