import type { Recording } from '../../executor/recording.ts'
import { joinLesson } from '../../join/join.ts'
import type { Joined } from '../../join/joined.ts'
import type { FindQuoted } from '../../join/quoted-lessons.ts'
import type { ReadBibliography } from '../../join/sources.ts'
import type { Lesson } from '../../lesson/lesson.ts'
import type { Input } from '../../shared/inputs.ts'
import type { Project } from '../project.ts'
import type { OtherLessons } from '../sharing/shared-lessons.ts'

/**
 * Stage 3: the lesson meets its results, and those that it quotes. `inputs` are the files that its paths were looked up
 * in. Without `others` it waits for no lesson, and lacks their values.
 */
export async function join(
  project: Project,
  lesson: Lesson,
  recording: Recording,
  others?: OtherLessons,
): Promise<{ joined: Joined; inputs: Input[] }> {
  const { fingerprints } = project
  const inputs: Input[] = []
  const isFile = (source: string): boolean => {
    inputs.push(fingerprints.input('exists', source))
    return fingerprints.of('exists', source) === 'file'
  }
  const findQuoted: FindQuoted = async (file) =>
    others && (await import('../linking/quoted-lessons.ts')).findQuoted({ project, lesson, others, inputs }, file)
  const readBibliography: ReadBibliography = async (reporter) =>
    (await import('../sources/bibliographies.ts')).readBibliography(project, lesson, inputs, reporter)
  return { joined: await joinLesson(lesson, recording, isFile, findQuoted, readBibliography), inputs }
}
