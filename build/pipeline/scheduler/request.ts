import type { Lesson } from '../../lesson/lesson.ts'
import type { BuiltLesson } from '../cache/state.ts'
import type { CacheUse } from '../running/cache-use.ts'
import type { ProgramRunners } from '../running/run-program.ts'
import type { ReadLesson } from '../stages/read.ts'
import type { Ran, Results } from '../stages/run.ts'

/** How a command wants its lessons built. */
export interface BuildRequest {
  cache?: CacheUse
  /** For the preview: give drafts pages too, and show the solutions that are withheld. */
  drafts?: boolean
  /** By file, the lessons that the caller has read already. */
  read?: Map<string, ReadLesson>
  /** Set `Outcome.finished`, which keeps every syntax tree in memory. */
  keepsResults?: boolean
  /** Hears how many of the stale lessons are done. */
  onProgress?(done: number, total: number): void
  /** Hears of each cell as it begins and, with `streams`, of its results as it ends. */
  onCell?: ProgramRunners['onCell']
  streams?: boolean
  /** Hears when none of a lesson's cells is running any more, since its run has ended or was cancelled. */
  onRunEnd?(file: string): void
}

export type Listeners = Pick<BuildRequest, 'onProgress' | 'onCell' | 'onRunEnd'>

/** A lesson that ran, as written, without an error. */
export interface Finished {
  lesson: Lesson
  results: Results
}

export interface Outcome {
  built: BuiltLesson
  /** Set if it comes from the last build's state. */
  isSaved?: boolean
  /** Set if it has passed the limit on restarts, so that nothing but a change may start it again. */
  isGivenUp?: boolean
  ran?: Ran
  /** By file, the lessons that ran for its sake and have no task to report it, such as `_prepare.md`. */
  ranFirst?: Record<string, Ran>
  finished?: Finished
}
