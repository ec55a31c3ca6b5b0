// Until its importers have moved to join/join.ts and render-article.ts.
import type { PluggableList } from 'unified'
import type { Recording } from '../executor/recording.ts'
import { joinLesson } from '../join/join.ts'
import type { Asset } from '../join/joined.ts'
import type { IsFile } from '../join/links.ts'
import type { Lesson } from '../lesson/lesson.ts'
import type { Rendered } from './article.ts'
import { renderArticle as render } from './render-article.ts'

export async function renderArticle(
  lesson: Lesson,
  recording: Recording,
  options: { rehypePlugins?: PluggableList; isFile?: IsFile } = {},
): Promise<Rendered & { assets: Asset[] }> {
  const joined = await joinLesson(lesson, recording, options.isFile)
  return { ...(await render(joined, options)), assets: joined.assets }
}
