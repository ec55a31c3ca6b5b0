import type { RunState } from '../execution.ts'
import type { Rng, Stream } from '../kit/rng.ts'
import { itemsOf } from '../values/items.ts'
import type { Packed } from '../values/packed.ts'
import { unpack } from '../values/unpack.ts'
import { type External, type Kept, type Path, STREAMS, type Step, type Streams, VARIABLES } from './kept.ts'

type Variables = Record<string, unknown>

/** The run into which a cell is restored. */
export interface RestoreTarget {
  state: RunState
  /** The variables above, the globals, and `Kept.modules`. */
  holders: Map<string, object>
  /** The cell's functions and classes, newly declared. */
  declared: Variables
  rng(seed: number): Rng
  streamOf(generator: object): Stream | undefined
  /** Only Node has it. */
  hiddenPart?(object: object, name: string): unknown
}

/** Stands for a variable that no later cell may use. A reader can see it among the cell's variables. */
const notStored = Symbol('not stored')

export const modulesToLoad = ({ modules, spent }: Kept): string[] => modules.filter((each) => !spent.includes(each))

/** Leaves the run as the cell would have, and returns the variables as they would be after it. */
export function restore(kept: Kept, packed: Packed, target: RestoreTarget): Variables {
  const { state, holders, declared, rng, streamOf } = target
  const follow = pathFollower(target)
  const generators: Rng[] = []
  const { [STREAMS]: streams, ...variables } = unpack(packed, (external: External) => {
    if ('path' in external) return follow(external.path)
    if ('declared' in external) return declared[external.declared]
    generators[external.generator] ??= rng(0)
    const generator = generators[external.generator] as Rng
    return external.method ? Reflect.get(generator, external.method) : generator
  })

  const { random, above, own, console } = streams as Streams
  Object.assign(state.recorder.consoleState, console)
  const advance = (generator: unknown, position: object): unknown => streamOf(generator as object)?.moveTo(position)
  // Otherwise the run may have another seed than the one that was stored.
  if (kept.reach.seed !== undefined) {
    state.draws.first ??= state.recorder.cell
    advance(state.random, random)
  }
  for (const [path, position] of above) advance(follow(path), position)
  for (const [index, position] of own.entries()) advance(generators[index], position)

  for (const [name, value] of Object.entries(declared as Record<string, { prototype?: object }>)) {
    const [own = {}, ofPrototype = {}] = (variables[name] ?? []) as object[]
    Object.defineProperties(value, Object.getOwnPropertyDescriptors(own))
    Object.defineProperties(value.prototype ?? {}, Object.getOwnPropertyDescriptors(ofPrototype))
  }

  const { recorder, diagnostics } = state
  // The cell's imports have run again, and what they printed is in the stored result too.
  recorder.recording.cells[recorder.cell] = kept.result
  for (const value of kept.result.values) recorder.values.set(value.key, value)
  // The cell may have asked again for an input above, which then reaches later cached cells too.
  for (const { key } of kept.reach.inputs) recorder.repeatedKeys.add(key)
  for (const output of kept.result.outputs) recorder.noteName(output)
  diagnostics.push(...kept.diagnostics)

  const lost = kept.lost.flatMap(([holder, name]) => (holder === VARIABLES ? [[name, notStored]] : []))
  return { ...holders.get(VARIABLES), ...variables, ...Object.fromEntries(lost) }
}

function pathFollower({ holders, hiddenPart }: RestoreTarget): (path: Path) => unknown {
  const items = new Map<object, unknown[]>()
  function take(from: unknown, step: Step): unknown {
    const object = from as object
    if (step === null) return Object.getPrototypeOf(object)
    if (typeof step === 'string') return Reflect.get(object, step)
    if (typeof step === 'object') return hiddenPart?.(object, step[0])
    if (!items.has(object)) items.set(object, itemsOf(object as Set<unknown>))
    return items.get(object)?.[step]
  }
  return ([holder, ...steps]) => steps.reduce(take, holders.get(holder))
}
