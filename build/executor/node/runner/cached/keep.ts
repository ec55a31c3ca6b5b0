import { setImmediate } from 'node:timers/promises'
import { UserError } from '../../../../shared/user-error.ts'
import type { Kept } from '../../../cached/kept.ts'
import type { RunDiagnostic } from '../../../program.ts'
import type { CellResult } from '../../../recording.ts'
import { writePacked } from '../../packed-files.ts'
import { activeWork } from '../active-work.ts'
import { send } from '../channel.ts'
import { type Session, session, unobserved } from '../session.ts'
import { type Captured, capture } from './capture.ts'
import { type CellStart, usedNeeds } from './cell-start.ts'
import { holdersNow } from './holders.ts'
import { changesBuiltins, changesPatch, isTooLarge, leavesWorkRunning, refusalAt } from './refusals.ts'

/** Stores what a cached cell has done, and tells the command. Or it says why that cannot be. */
export async function keepCell(start: CellStart, variables: Record<string, unknown>): Promise<Kept | RunDiagnostic> {
  const { plan, slot, graph, fingerprint, effects, imported } = start
  const { cell } = plan
  const hasLeftWork = (): boolean => !start.hadActiveWork && activeWork() !== undefined
  // A cell may end within the callback of its last read, which is active until that returns.
  if (hasLeftWork()) await setImmediate()
  const { files, writes, refusal } = effects.summary()
  effects.end(writes)
  if (refusal || hasLeftWork()) return refusalAt(refusal ?? leavesWorkRunning, { cell })
  if (start.haveBuiltinsChanged?.()) return refusalAt(changesBuiltins, { cell })

  const { execution, job } = session() as Session
  const { recorder, diagnostics } = execution.state
  let captured: Captured
  try {
    captured = unobserved(() => capture(graph, start, holdersNow(variables, imported), execution.state))
  } catch (thrown) {
    if (!(thrown instanceof UserError)) throw thrown
    return refusalAt(isTooLarge(thrown), { cell })
  }
  const { packed, isPortable, lost, changesPatches } = captured
  if (changesPatches) return refusalAt(changesPatch, { cell })
  const kept: Kept = {
    lost,
    result: recorder.recording.cells[cell] as CellResult,
    diagnostics: diagnostics.slice(start.diagnosticsBefore).map(inCellsOnly),
    modules: [...imported.keys()],
  }
  const packedFile = unobserved(() => writePacked(slot.file, packed))
  const needs = usedNeeds(start)
  const root = packed.json.includes(JSON.stringify(job.root).slice(1, -1)) ? job.root : undefined
  if (packedFile)
    send({ type: 'kept', cell, stored: { kept, packedFile, needs, fingerprint, files, writes, isPortable, root } })
  return kept
}

/** A position in a bundle means nothing in another run. */
function inCellsOnly(diagnostic: RunDiagnostic): RunDiagnostic {
  return { ...diagnostic, frames: diagnostic.frames.filter((frame) => 'cell' in frame) }
}
