import type { PluggableList } from 'unified'
import type { Lesson } from '../../lesson/lesson.ts'
import { parseLesson } from '../../lesson/parse.ts'
import { type Diagnostic, error } from '../../shared/diagnostic.ts'
import { digest } from '../../shared/digest.ts'
import { isUserError } from '../../shared/user-error.ts'
import { heldBackBy } from '../draft-folders.ts'
import { type LessonText, readLessonText } from '../lesson-text.ts'
import type { Project } from '../project.ts'

export { largestLesson } from '../lesson-text.ts'

export interface ReadLesson {
  /** Unset if the file cannot be read as text. */
  lesson?: Lesson
  /** The digest of the bytes that were read. */
  digest: string
  diagnostics: Diagnostic[]
}

/** Stage 1: a file becomes a `Lesson`. */
export async function readLesson(project: Project, file: string): Promise<ReadLesson> {
  const { root, defaults, config } = project
  let read: LessonText
  try {
    read = readLessonText(root, file)
  } catch (thrown) {
    if (!isUserError(thrown)) throw thrown
    return { digest: '', diagnostics: [error('cannot-read', { file }, thrown.message, thrown.remedy)] }
  }
  const remarkPlugins = config.remarkPlugins as PluggableList | undefined
  const { lesson, diagnostics } = await parseLesson(file, read.text, { defaults, remarkPlugins, root })
  if (heldBackBy(project, file)) lesson.settings.draft = true
  return { lesson, diagnostics, digest: digest(read.bytes) }
}
