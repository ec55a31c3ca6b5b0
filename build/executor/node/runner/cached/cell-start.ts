import { PATCHES, type Root } from '../../../cached/kept.ts'
import type { Plan } from '../../../cached/plan.ts'
import type { Module } from '../../../compile/runtime.ts'
import type { Need } from '../../../program.ts'
import type { CachedCellsJob } from '../../protocol.ts'
import { activeWork } from '../active-work.ts'
import { send } from '../channel.ts'
import { type Session, session, unobserved } from '../session.ts'
import { uncounted } from '../watchdog.ts'
import type { Builtins } from './builtins.ts'
import type { Effects } from './effects.ts'
import { fingerprintOf } from './fingerprint.ts'
import { holdersNow, isAuthors } from './holders.ts'
import { type GraphScope, StateGraph } from './state-graph.ts'

/** What a lesson's cached cells share. It grows as the lesson runs. */
export interface LessonState {
  needs: Map<string, Need>
  /** By specifier, the helpers, packages and lessons that cells have imported. */
  imported: Map<string, Module>
  effects: Effects
  builtins: Builtins
}

/** How things stood as a cached cell began, after its imports. */
export interface CellStart extends GraphScope, LessonState {
  slot: CachedCellsJob['cells'][number]
  /** What the cell can reach. It is empty if the cell is to be skipped. */
  graph: StateGraph
  /** See `fingerprintOf`. */
  fingerprint: string | Root | undefined
  diagnosticsBefore: number
  hadActiveWork: boolean
  /** Unset if the cell is to be skipped. */
  haveBuiltinsChanged?: () => boolean
}

export function cellStart(
  plan: Plan,
  slot: CellStart['slot'],
  above: Record<string, unknown>,
  lesson: LessonState,
): CellStart {
  const current = session() as Session
  const { imported, effects, builtins } = lesson
  const holders = holdersNow(above, imported).set(PATCHES, Object.fromEntries(builtins.patches().entries()))
  const scope: GraphScope = { plan, holders, isForeign: builtins.tester() }
  const fingerprint = effects.isImpureAbove ? asOwnWork(() => fingerprintOf(scope, current)) : undefined
  const graph = new StateGraph(scope)
  if (!slot.stored) {
    send({ type: 'keeping', cell: plan.cell, needs: usedNeeds(lesson) })
    asOwnWork(() => exploreReach(graph, scope))
  }
  const diagnosticsBefore = current.execution.state.diagnostics.length
  return {
    ...scope,
    ...lesson,
    slot,
    graph,
    fingerprint,
    diagnosticsBefore,
    haveBuiltinsChanged: slot.stored ? undefined : builtins.checkpoint(),
    hadActiveWork: activeWork() !== undefined,
  }
}

/** What it takes to look through a lesson's objects does not count against the lesson. */
export const asOwnWork = <Result>(work: () => Result): Result => uncounted(() => unobserved(work))

function exploreReach(graph: StateGraph, { plan, holders }: GraphScope): void {
  graph.explore(plan.uses)
  graph.explore([[PATCHES]])
  // A generator, a detached arrow function or work that is under way may reach anything of the author's unseen.
  const hasGaps = activeWork() !== undefined || [...graph.nodes.values()].some(({ gap }) => gap === 'hidden')
  if (hasGaps) graph.explore([...holders.keys()].filter(isAuthors).map((holder): Root => [holder]))
}

/** Without what has only been prepared for later cells. */
export function usedNeeds({ needs }: LessonState): Need[] {
  return [...needs.values()].filter(({ cell }) => cell !== undefined)
}
