import type { Input } from '../../shared/inputs.ts'
import type { BuiltLesson } from '../cache/state.ts'
import type { Project } from '../project.ts'
import { isIndex } from '../sources/draft-folders.ts'
import { findLessons } from '../sources/find-lessons.ts'
import { inputsOf } from './lesson-inputs.ts'

/** Thrown when work was done from a file that has since changed. `Batch.retrying` then does the work again. */
export class FileChanged extends Error {
  readonly file: string
  /** The lesson that used it. */
  readonly lesson: string | undefined

  constructor(file: string, lesson?: string) {
    super(`${file} has changed`)
    this.file = file
    this.lesson = lesson
  }
}

/** Checks again every input of `lessons` and of the project, and `more`. */
export function confirm(project: Project, lessons: BuiltLesson[], more: Input[] = []): void {
  const now = project.fingerprints.refreshed()
  function check(inputs: Input[], lesson?: string): void {
    const changed = now.firstChangedFile(inputs)
    if (changed !== undefined) throw new FileChanged(changed, lesson)
  }
  for (const built of lessons) {
    const inputs = inputsOf(built).filter(([, name]) => !built.scratch?.includes(name))
    check(inputs, built.file)
  }
  // An index may hold back lessons of this shard, though it belongs to another.
  const indexes = project.files.filter(isIndex).map((file) => project.fingerprints.input('content', file))
  check([...project.configInputs, ...indexes, ...more])
  if (findLessons(project.root).join() !== project.files.join()) throw new FileChanged('lessons')
}
