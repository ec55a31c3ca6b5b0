import { type External, GLOBALS, type Kept, type Path, STREAMS, type Streams, VARIABLES } from '../../../cached/kept.ts'
import { type Rng, type Stream, streamOf } from '../../../kit/rng.ts'
import { pack } from '../../../values/pack.ts'
import type { Packed } from '../../../values/packed.ts'
import { assignedMembers, type Holders } from './holders.ts'
import { Losses } from './losses.ts'
import type { GraphScope, StateGraph } from './state-graph.ts'

type Variables = Record<string, unknown>

export interface Captured extends Pick<Kept, 'lost' | 'pathModules'> {
  packed: Packed
  /** Whether it can be restored without the inspector, as in a browser. */
  isPortable: boolean
}

/** Packs what a cell has done to the variables, and finds what that leaves out. `graph` is from before the cell. */
export function capture(graph: StateGraph, { plan, holders }: GraphScope, now: Holders, random: Rng): Captured {
  const [above, variables] = [holders.get(VARIABLES), now.get(VARIABLES)] as [Variables, Variables]
  const assignedRoots = assignedMembers(holders, now)
  for (const [holder, members] of now) holders.set(holder, members)
  const losses = new Losses(graph)
  for (const root of assignedRoots) losses.add(graph.nodeOf(root), { kind: 'changed', root })

  const pathModules = new Set<string>()
  let isPortable = true
  function pathTo(object: object): Path {
    const path = graph.pathTo(object)
    pathModules.add(path[0])
    isPortable &&= !path.some(Array.isArray)
    return path
  }

  const streams: Streams = { random: streamOf(random)?.position() as object, above: [], own: [] }
  const indexes = new Map<Stream, number>()
  const seen = new Set<Stream>()
  for (const object of graph.nodes.keys()) {
    const stream = streamOf(object)
    if (stream && !seen.has(stream)) streams.above.push([pathTo(object), stream.position()])
    if (stream) seen.add(stream)
  }

  const declared = new Map([...plan.declared].map((name) => [variables[name], name]))
  function toExternal(object: object): External | undefined {
    if (graph.nodes.has(object)) return { path: pathTo(object) }
    if (declared.has(object)) return { declared: declared.get(object) as string }
    const stream = streamOf(object)
    if (!stream) return undefined
    if (!indexes.has(stream)) indexes.set(stream, streams.own.push(stream.position()) - 1)
    return { generator: indexes.get(stream) as number, method: typeof object === 'function' ? object.name : undefined }
  }

  const assigned = plan.assignable.filter((name) => !Object.is(above[name], variables[name]))
  const stored = [...plan.own.keys(), ...assigned].map((name) => [
    name,
    plan.declared.has(name) ? propertiesOf(variables[name] as Callable) : variables[name],
  ])
  // The streams come last, since packing the variables finds some.
  const { packed, refused } = pack({ ...Object.fromEntries(stored), [STREAMS]: streams }, { toExternal })
  for (const [name, refusal] of refused)
    losses.add(graph.nodeOf([VARIABLES, name]), { kind: 'not-data', root: [VARIABLES, name], ...refusal })

  const isSeenAbove = [...refused.keys()].some((name) => plan.mentionedAbove.includes(name) || assigned.includes(name))
  const lost = losses.list(holders, isSeenAbove ? Object.keys(variables) : [...plan.own.keys()])
  return {
    packed,
    lost,
    isPortable,
    pathModules: [...pathModules].filter((holder) => holder !== VARIABLES && holder !== GLOBALS),
  }
}

type Callable = { prototype?: object }

/** What has been put on a function or class since its declaration. A method that was replaced is among it. */
function propertiesOf(callable: Callable): Variables {
  const source = String(callable)
  const added = (object: object = {}): Variables =>
    Object.fromEntries(
      Object.entries(Object.getOwnPropertyDescriptors(object)).flatMap(([key, { value, enumerable }]) =>
        enumerable || (typeof value === 'function' && !source.includes(String(value)))
          ? [[key, Reflect.get(object, key)]]
          : [],
      ),
    )
  return { ...added(callable), prototype: added(callable.prototype) }
}
