import type { Lesson } from '../lesson/lesson.ts'
import type { Results } from '../pipeline/stages/run.ts'

/** A lesson that ran, as written, without an error. */
export interface Finished {
  lesson: Lesson
  results: Results
}
