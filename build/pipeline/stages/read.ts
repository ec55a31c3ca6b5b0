import type { PluggableList } from 'unified'
import type { Lesson } from '../../lesson/lesson.ts'
import { parseLesson } from '../../lesson/parse.ts'
import type { Diagnostic } from '../../shared/diagnostic.ts'
import type { Project } from '../project.ts'
import { draftIndexOf } from '../sources/draft-folders.ts'
import { readLessonText } from '../sources/lesson-text.ts'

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
  const read = readLessonText(root, file)
  if ('severity' in read) return { digest: '', diagnostics: [read] }
  const remarkPlugins = config.remarkPlugins as PluggableList | undefined
  const { lesson, diagnostics } = await parseLesson(file, read.text, { defaults, remarkPlugins, root })
  if (draftIndexOf(project, file)) lesson.settings.draft = true
  return { lesson, diagnostics, digest: read.digest }
}
