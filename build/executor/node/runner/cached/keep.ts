import { setImmediate } from 'node:timers/promises'
import { UserError } from '../../../../shared/user-error.ts'
import type { Kept } from '../../../cached/kept.ts'
import { reachOf } from '../../../cached/reach.ts'
import type { RunDiagnostic } from '../../../program.ts'
import type { CellResult } from '../../../recording.ts'
import { writePacked } from '../../packing/packed-files.ts'
import { spellingsOf } from '../../without-root.ts'
import { activeWork } from '../active-work.ts'
import { send } from '../channel.ts'
import { nodeProcess, type Session, session, unobserved } from '../session.ts'
import { type Captured, capture } from './capture.ts'
import { asOwnWork, type CellStart, usedNeeds } from './cell-start.ts'
import { holdersNow } from './holders.ts'
import type { Loading } from './loading.ts'
import { cannotCompare, changesBuiltins, changesPatch, isTooLarge, leavesWorkRunning, refusalAt } from './refusals.ts'

const mostSecondsToClose = 2

/** Stores what a cached cell has done, and tells the command. Or it says why that cannot be. */
export async function keepCell(
  start: CellStart,
  variables: Record<string, unknown>,
  loading: Loading,
): Promise<Kept | RunDiagnostic> {
  const { plan, slot, graph, fingerprint, effects, imported } = start
  const { cell } = plan
  const hasLeftWork = (): boolean => !start.hadActiveWork && activeWork() !== undefined
  if (!start.hadActiveWork) await filesClosed()
  const { files, writes, refusal } = effects.summary()
  effects.end(writes)
  if (refusal || hasLeftWork()) return refusalAt(refusal ?? leavesWorkRunning, { cell })
  if (typeof fingerprint === 'object') return refusalAt(cannotCompare(fingerprint), { cell })
  if (start.haveBuiltinsChanged?.()) return refusalAt(changesBuiltins, { cell })

  const { execution, job } = session() as Session
  const { recorder, diagnostics } = execution.state
  let captured: Captured
  try {
    captured = asOwnWork(() => capture(graph, start, holdersNow(variables, imported), execution.state))
  } catch (thrown) {
    if (!(thrown instanceof UserError)) throw thrown
    return refusalAt(isTooLarge(thrown), { cell })
  }
  const { packed, isPortable, lost, pathRoots, changesPatches } = captured
  if (changesPatches) return refusalAt(changesPatch, { cell })
  const kept: Kept = {
    result: recorder.recording.cells[cell] as CellResult,
    diagnostics: diagnostics.slice(start.diagnosticsBefore).map(inCellsOnly),
    reach: reachOf(execution.state, plan.idleInputs),
    modules: [...imported.keys()],
    // The fingerprint is taken after the imports, which may draw random numbers.
    ...(fingerprint ? { spent: [], lost } : loading.spent(lost, pathRoots)),
  }
  const packedFile = unobserved(() => writePacked(slot.file, packed))
  const needs = usedNeeds(start)
  const root = spellingsOf(job.root).some((text) => packed.json.includes(text)) ? job.root : undefined
  if (packedFile)
    send({ type: 'kept', cell, stored: { kept, packedFile, needs, fingerprint, files, writes, isPortable, root } })
  return kept
}

/** A cell may end within the callback of its last read, or before a stream has closed its file. It can await neither. */
async function filesClosed(): Promise<void> {
  const deadline = nodeProcess.uptime() + mostSecondsToClose
  if (activeWork()) await setImmediate()
  while (/^(?:node:fs|FSReq|CloseReq)/.test(activeWork() ?? '') && nodeProcess.uptime() < deadline) await setImmediate()
}

/** A position in a bundle means nothing in another run. */
function inCellsOnly(diagnostic: RunDiagnostic): RunDiagnostic {
  return { ...diagnostic, frames: diagnostic.frames.filter((frame) => 'cell' in frame) }
}
