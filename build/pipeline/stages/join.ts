import type { Recording } from '../../executor/recording.ts'
import { joinLesson } from '../../join/join.ts'
import type { Joined } from '../../join/joined.ts'
import type { Lesson } from '../../lesson/lesson.ts'
import type { Input } from '../../shared/inputs.ts'
import type { Project } from '../project.ts'
import type { OtherLessons } from '../sharing/shared-lessons.ts'

/** Stage 3: the lesson meets its results. `inputs` are the files that its links were looked up in. */
export async function join(
  { fingerprints }: Project,
  lesson: Lesson,
  recording: Recording,
  _others?: OtherLessons,
): Promise<{ joined: Joined; inputs: Input[] }> {
  const inputs: Input[] = []
  const isFile = (source: string): boolean => {
    inputs.push(fingerprints.input('exists', source))
    return fingerprints.of('exists', source) === 'file'
  }
  return { joined: await joinLesson(lesson, recording, isFile), inputs }
}
