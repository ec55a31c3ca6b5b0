import { optimisePatiently } from '../package/tiering.ts'
import { MissingProducts } from './cache/products.ts'
import { inParallel } from './in-parallel.ts'
import { isUnchanged } from './lesson-key.ts'
import type { LessonOptions, Outcome } from './make-lesson.ts'
import type { Project } from './project.ts'

export interface MakeOptions extends LessonOptions {
  onProgress?(done: number, total: number): void
}

/** Enough to keep the runners fed, and few enough that the trees of waiting lessons take little memory. */
const lessonsInHandPerRunner = 8

/** Makes those of `files` that have changed since the project's state was saved. Outcomes are in the same order. */
export async function makeLessons(project: Project, files: string[], options: MakeOptions): Promise<Outcome[]> {
  const outcomes = new Map<string, Outcome>()
  for (const file of files) {
    const made = project.state.lessons[file]
    if (made && isCurrent(project, file, options)) outcomes.set(file, { made })
  }
  const changed = files.filter((file) => !outcomes.has(file))
  if (changed.length > 0) {
    options.runners?.pool.warmUp(project.defaults.memory)
    const { makeLesson } = await import('./make-lesson.ts')
    let done = 0
    options.onProgress?.(done, changed.length)
    await inParallel(changed, lessonsInHandPerRunner * (options.runners?.pool.size ?? 1), async (file) => {
      outcomes.set(file, await makeLesson(project, file, options))
      options.onProgress?.(++done, changed.length)
      optimisePatiently(done < changed.length)
    })
  }
  return files.map((file) => outcomes.get(file) as Outcome)
}

/** Does `work` again, with no lesson taken as made, if the cache has lost something that its state promised. */
export async function withRemaking<Result>(
  project: Project,
  work: (project: Project) => Promise<Result>,
): Promise<Result> {
  try {
    return await work(project)
  } catch (thrown) {
    if (!(thrown instanceof MissingProducts)) throw thrown
    return await work({ ...project, state: { ...project.state, lessons: {} } })
  }
}

/** Whether what the project's state holds of a lesson can be used as it is. */
export function isCurrent(project: Project, file: string, { fresh, drafts, keepsUntracked }: MakeOptions): boolean {
  const made = project.state.lessons[file]
  if (!made || fresh || project.hasPlugins) return false
  const isSound = made.page ? keepsUntracked || !made.untracked : made.draft && !drafts && made.diagnostics.length === 0
  return isSound && isUnchanged(project, made)
}
