import type { PluggableList } from 'unified'
import type { Recording } from '../../executor/recording.ts'
import type { Lesson } from '../../lesson/lesson.ts'
import type { Rendered } from '../../render/article.ts'
import { renderArticle } from '../../render/render.ts'
import type { Input } from '../../shared/inputs.ts'
import type { Project } from '../project.ts'

export interface Joined extends Rendered {
  lesson: Lesson
  recording: Recording
}

/** Stage 3: the lesson meets its results. `inputs` are the files that its links were looked up in. */
export async function join(
  { config, fingerprints }: Project,
  lesson: Lesson,
  recording: Recording,
): Promise<{ joined: Joined; inputs: Input[] }> {
  const inputs: Input[] = []
  const isFile = (source: string): boolean => {
    inputs.push(fingerprints.input('exists', source))
    return fingerprints.of('exists', source) === 'file'
  }
  const rehypePlugins = config.rehypePlugins as PluggableList | undefined
  const rendered = await renderArticle(lesson, recording, { rehypePlugins, isFile })
  return { joined: { ...rendered, lesson, recording }, inputs }
}
