import type { Project } from '../project.ts'
import { storedEntry } from '../running/run-entry.ts'
import { mayExport, pruneExports } from '../sharing/export-files.ts'
import { importedFiles } from '../sharing/import-paths.ts'
import { readLessonText } from '../sources/lesson-text.ts'
import type { BuiltLesson } from './state.ts'

/** Removes from the cache what no lesson needs any more. `lessons` may be a shard of the project's. */
export function prune(project: Project, lessons: BuiltLesson[]): void {
  const { cache, files } = project
  const isShard = lessons.length < files.length
  const used = lessons.flatMap((built) => Object.keys(built.used?.keys ?? {}))
  const running = [...files, ...used, ...(isShard ? importedFiles(project) : [])]
  cache.prune('runs', running)
  cache.prune('cells', running)
  cache.prune('articles', files)
  // A shard does not know which lists the other lessons use, nor which exports another shard is reading.
  if (isShard) return
  const lists = lessons.flatMap(({ inputs }) => inputs.flatMap(([kind, name]) => (kind === 'packages' ? name : [])))
  cache.prune('packages', lists)
  pruneExports(project, running, (file) => {
    // A lesson that has lost all its cells never runs again, and so keeps its old entry.
    const read = readLessonText(project.root, file)
    return 'text' in read && mayExport(read.text) ? storedEntry(project, file)?.runs[0]?.exports : undefined
  })
}
