import type { PluggableList } from 'unified'
import type { Lesson } from '../../lesson/lesson.ts'
import { parseLesson } from '../../lesson/parse.ts'
import { type Diagnostic, hasErrors } from '../../shared/diagnostic.ts'
import type { Project } from '../project.ts'
import { inheritedSolutions } from '../solutions/setting.ts'
import { draftIndexOf } from '../sources/draft-folders.ts'
import { readLessonText } from '../sources/lesson-text.ts'

export interface ReadLesson {
  /** Unset if the file cannot be read as text. */
  lesson?: Lesson
  /** The digest of the bytes that were read. */
  digest: string
  diagnostics: Diagnostic[]
}

/** Stage 1: a file becomes a `Lesson`. If that has no errors, it has no solution that is withheld. */
export async function readLesson(project: Project, file: string): Promise<ReadLesson> {
  const { root, defaults, config } = project
  const read = readLessonText(root, file)
  if ('severity' in read) return { digest: '', diagnostics: [read] }
  const remarkPlugins = config.remarkPlugins as PluggableList | undefined
  const solutions = await inheritedSolutions(project, file)
  async function parse(text: string): ReturnType<typeof parseLesson> {
    const parsed = await parseLesson(file, text, { defaults, remarkPlugins, root, solutions })
    if (draftIndexOf(project, file)) parsed.lesson.settings.draft = true
    return parsed
  }
  const written = await parse(read.text)
  const withholds = written.lesson.settings.solutions === false && !hasErrors(written.diagnostics)
  const parsed = withholds ? await (await import('../solutions/read.ts')).withoutSolutions(written, parse) : written
  return { ...parsed, digest: read.digest }
}
