// Whether a lesson that is built, or under way, is still current.
import type { AccessLog } from '../../executor/node/access-log.ts'
import type { Input } from '../../shared/inputs.ts'
import type { BuiltLesson } from '../cache/state.ts'
import type { Project } from '../project.ts'
import type { UsedLessons } from '../sharing/used-lessons.ts'
import type { RecentRuns } from '../stages/run.ts'
import { whatWasEdited } from './lesson-inputs.ts'
import type { Restarts } from './restarts.ts'

/** A lesson on its way through the stages. */
export interface Task extends Pick<BuiltLesson, 'file' | 'digest' | 'key'> {
  /** One for each program that it has waited for, and that has read or written anything. */
  accessLogs: Set<AccessLog>
  others?: UsedLessons
  controller: AbortController
}

interface Progress {
  task: Task | undefined
  built: BuiltLesson | undefined
  isQueued: boolean
}

export interface Change {
  /** The file that changed. Unset if the restart is not to count against the limit. */
  cause?: string
  inputs: Input[]
}

/** What makes a lesson stale, if anything does. It also drops the `recent` runs that must not serve again. */
export function findChange(
  project: Project,
  progress: Progress,
  recent: RecentRuns,
  restarts: Restarts,
): Change | undefined {
  const { task, built, isQueued } = progress
  const basis = task ?? built
  if (!basis?.digest) return { inputs: [] }
  const edited = whatWasEdited(project, basis)
  if (edited) {
    // Saving a lesson that failed runs it again, since the cause may lie in what cannot be tracked.
    if (!built?.page) recent.delete(basis.file)
    restarts.noteEdit()
    return { cause: edited === 'settings' ? undefined : basis.file, inputs: [] }
  }
  if (isQueued) return undefined
  if (!task && built?.scratch) acceptScratchFiles(project, built, recent, restarts)
  const inputs = task ? inputsSoFar(task) : (built?.inputs ?? [])
  const cause = project.fingerprints.firstChangedFile(inputs)
  if (cause && recent.get(cause)?.hasFailed) recent.delete(cause)
  return cause === undefined ? undefined : { cause, inputs }
}

function inputsSoFar({ accessLogs, others }: Task): Input[] {
  return [...[...accessLogs].flatMap(({ foreign }) => foreign), ...(others?.inputs ?? [])]
}

/** What other lessons have done to a lesson's scratch files does not make it stale. The author's edits still do. */
function acceptScratchFiles(
  { fingerprints }: Project,
  built: BuiltLesson,
  recent: RecentRuns,
  restarts: Restarts,
): void {
  const accepted = new Set(built.scratch?.filter((name) => restarts.otherWritersOf(name, built.file).length > 0))
  for (const holder of [built, recent.get(built.file) ?? built]) {
    holder.inputs = holder.inputs.map((each) => (accepted.has(each[1]) ? fingerprints.input(each[0], each[1]) : each))
  }
}
