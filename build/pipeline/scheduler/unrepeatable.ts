// A cached cell is kept although it reads the clock or the network, so two runs with the same inputs may differ.
// `dev` and `export` store their runs and no pages, so the last build's page may be from another run than the cache has.
import type { Lesson } from '../../lesson/lesson.ts'
import { digest } from '../../shared/digest.ts'
import type { BuiltLesson } from '../cache/state.ts'
import type { Results } from '../stages/run.ts'

/** Notes which results of `lesson` went into `built`, if its inputs do not settle that. */
export function noteResults(built: BuiltLesson, lesson: Lesson, { recording, runs }: Results): void {
  if (!lesson.cells.some(({ options }) => options.cache)) return
  built.unrepeatable = { ...built.unrepeatable, [lesson.file]: digest(JSON.stringify([recording, runs?.[0]?.exports])) }
}

/** Whether the two were made from different results of one lesson. */
export function disagree({ unrepeatable: one = {} }: BuiltLesson, { unrepeatable: other = {} }: BuiltLesson): boolean {
  return Object.keys(one).some((file) => file in other && one[file] !== other[file])
}
