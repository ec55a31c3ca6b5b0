// Keeps a cached cell that has run at a reader's settings, so that a change below it need not run it again.
import { Externals } from '../../cached/externals.ts'
import { type Kept, VARIABLES } from '../../cached/kept.ts'
import { packVariables } from '../../cached/pack-variables.ts'
import { reachOf } from '../../cached/reach.ts'
import type { Execution } from '../../execution.ts'
import type { Stream } from '../../kit/rng.ts'
import type { CellResult } from '../../recording.ts'
import { packOn } from '../../values/pack.ts'
import type { StoredCell } from '../messages.ts'
import { HIDDEN_STATE, namesLeadingTo } from './hidden-state.ts'
import { avoids, type KeepPlan } from './keep-plan.ts'
import { namedKeysOf } from './object-parts.ts'
import { Snapshot } from './snapshot.ts'

type Variables = Record<string, unknown>

/** The engine's, since this part would have copies that know nothing of the run. */
export interface KeepServices {
  streamOf(generator: object): Stream | undefined
  /** Whether an object is a built-in one or Plot's. */
  isShared(object: object): boolean
}

/**
 * Called as the cell begins. The function that it returns is called as it ends, and gives nothing unless skipping the
 * cell is sure to change no result. What the build proved holds only for the defaults.
 */
export function beginKeeping(
  plan: KeepPlan,
  above: Variables,
  { state, console }: Execution,
  { streamOf, isShared }: KeepServices,
): (variables: Variables) => StoredCell | undefined {
  const isKnown = (object: object): boolean => isShared(object) || streamOf(object) !== undefined
  const before = new Snapshot(above, isShared, plan.words)
  const consoleBefore = new Snapshot({ console }, isShared, plan.words)
  const withHiddenState = namesLeadingTo([HIDDEN_STATE], above, plan, isKnown)
  const mayChangeHiddenState = plan.mentions.some((name) => withHiddenState.includes(name))
  const diagnosticsBefore = state.diagnostics.length

  return (variables) => {
    if (before.changed() || consoleBefore.changed()) return undefined

    const pack = packOn.bind(undefined, { namedKeysOf: (view) => namedKeysOf(view, plan.words) })
    const scope = { plan, holders: new Map(), isForeign: isShared, streamOf }
    const externals = new Externals(before, scope, variables, state)
    const { packed, refused, assigned } = packVariables(above, variables, { ...scope, externals, pack })
    // A closure from above may read a variable that no code below names.
    const isHiddenStateWrong =
      mayChangeHiddenState || [...plan.mentionedAbove, ...assigned].some((name) => refused.has(name))
    const wrong = [...refused.keys(), ...(isHiddenStateWrong ? ([HIDDEN_STATE] as const) : [])]
    const offLimits = { names: namesLeadingTo(wrong, variables, plan, isKnown), imports: mayChangeHiddenState }
    if (!externals.isPortable || !avoids(plan, offLimits)) return undefined

    const kept: Kept = {
      result: state.recorder.recording.cells[plan.cell] as CellResult,
      diagnostics: state.diagnostics.slice(diagnosticsBefore),
      reach: reachOf(state, plan.idleInputs),
      lost: [...refused].map(([name, why]) => [VARIABLES, name, { kind: 'not-data', root: [VARIABLES, name], ...why }]),
      modules: [],
      spent: [],
    }
    return { cell: plan.cell, kept, variables: packed, offLimits }
  }
}
