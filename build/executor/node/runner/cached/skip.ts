import type { Kept } from '../../../cached/kept.ts'
import { modulesToLoad, type RestoreTarget, restore } from '../../../cached/restore.ts'
import type { Host } from '../../../host.ts'
import { streamOf } from '../../../kit/rng.ts'
import { readPacked } from '../../packing/packed-files.ts'
import type { Stored } from '../../protocol.ts'
import { retireNow, send } from '../channel.ts'
import { type Session, session, unobserved } from '../session.ts'
import type { CellStart } from './cell-start.ts'

type Variables = Record<string, unknown>

/** Restores a cached cell. The command has checked its inputs, and here is what only the run so far can tell. */
export async function skipCell(
  { plan, slot, holders, graph, fingerprint, effects, needs }: CellStart,
  declared: Variables,
  modules: Host['modules'],
): Promise<{ kept: Kept; variables: Variables }> {
  const stored = slot.stored as Stored
  const isCurrent = fingerprint === stored.fingerprint && effects.areAsStored(stored.files)
  const packed = isCurrent && unobserved(() => readPacked(slot.file, stored.packedFile))
  send({ type: packed ? 'restored' : 'unrestorable', cell: plan.cell })
  if (!packed) retireNow('must run a cached cell after all')

  const { kept } = stored
  for (const specifier of modulesToLoad(kept)) await modules.import(specifier)
  for (const need of stored.needs) needs.set(`${need.kind} ${need.name}`, need)
  const { state, kit } = (session() as Session).execution
  const target: RestoreTarget = {
    state,
    holders,
    declared,
    rng: kit.rng,
    streamOf,
    hiddenPart: graph.hiddenPart.bind(graph),
  }
  const variables = unobserved(() => restore(kept, packed, target))
  effects.end(stored.writes)
  return { kept, variables }
}
