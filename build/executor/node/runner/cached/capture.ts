import type { Callable } from '../../../cached/declared.ts'
import { Externals } from '../../../cached/externals.ts'
import { type Kept, type Loss, PATCHES, VARIABLES } from '../../../cached/kept.ts'
import { packVariables } from '../../../cached/pack-variables.ts'
import type { RunState } from '../../../execution.ts'
import { streamOf } from '../../../kit/rng.ts'
import type { Packed } from '../../../values/packed.ts'
import { pack } from '../../packing/pack.ts'
import { assignedMembers, type Holders } from './holders.ts'
import { Losses } from './losses.ts'
import type { GraphScope, StateGraph } from './state-graph.ts'

type Variables = Record<string, unknown>

export interface Captured extends Pick<Kept, 'lost'>, Pick<Externals, 'isPortable' | 'pathRoots'> {
  packed: Packed
  /** Any later cell may use a patch of a built-in, so the cell cannot then be skipped at all. */
  changesPatches: boolean
}

/** Packs what a cell has done to the variables, and finds what that leaves out. `graph` is from before the cell. */
export function capture(graph: StateGraph, scope: GraphScope, now: Holders, state: RunState): Captured {
  const { plan, holders, isForeign } = scope
  const [above, variables] = [holders.get(VARIABLES), now.get(VARIABLES)] as [Variables, Variables]
  const assignedRoots = assignedMembers(holders, now)
  for (const [holder, members] of now) holders.set(holder, members)
  const losses = new Losses(graph)
  for (const root of assignedRoots) losses.add(graph.nodeOf(root), { kind: 'changed', root })

  const externals = new Externals(graph, { ...scope, streamOf }, variables, state)
  const { packed, refused, assigned } = packVariables(above, variables, { plan, externals, isForeign, pack })
  for (const [name, refusal] of refused) {
    const loss: Loss = { kind: 'not-data', root: [VARIABLES, name], ...refusal }
    losses.add(graph.nodeOf([VARIABLES, name]), loss)
    // Other variables may hold such a function too.
    if (plan.declared.has(name)) losses.add(variables[name] as Callable, loss)
  }

  const isSeenAbove = [...refused.keys()].some((name) => plan.mentionedAbove.includes(name) || assigned.includes(name))
  const lost = losses.list(holders, isSeenAbove ? Object.keys(variables) : [...plan.own.keys()])
  // A patch has no lasting name for a path to start from.
  const changesPatches = externals.pathRoots.has(PATCHES) || lost.some(([holder]) => holder === PATCHES)
  return { packed, lost, isPortable: externals.isPortable, pathRoots: externals.pathRoots, changesPatches }
}
