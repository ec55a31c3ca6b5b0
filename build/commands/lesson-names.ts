import path from 'node:path'
import type { Project } from '../pipeline/project.ts'
import { isImportable } from '../pipeline/sharing/import-paths.ts'
import { UsageError } from '../shared/command-error.ts'
import { nearest } from '../shared/nearest.ts'
import { projectPath, realPathOf } from '../shared/paths.ts'

/** The lesson that an argument names or, with `takesFolder`, all those in the folder that it names. Never none. */
export function lessonsAt(project: Project, name: string, takesFolder = false): string[] {
  const { root, files } = project
  const file = path.resolve(name)
  // The project's root has no symlinks in it, but the argument may reach it through one.
  const spellings = [file, path.join(realPathOf(path.dirname(file)), path.basename(file))]
  for (const wanted of spellings.map((each) => projectPath(root, each).normalize())) {
    const isInside = (lesson: string): boolean => wanted === '.' || lesson.startsWith(`${wanted}/`)
    const found = files.filter((each) => each.normalize() === wanted || (takesFolder && isInside(each.normalize())))
    if (found.length > 0) return found
  }
  if (/\.md$/i.test(name) && isImportable(project, projectPath(root, file)))
    throw new UsageError(`"${name}" has no page, and runs only for the lessons that import it. Name one of those.`)
  const near = nearest(projectPath(root, file).normalize(), files)
  const remedy = near ? `Did you mean "${near}"?` : 'Name a .md file under lessons/.'
  throw new UsageError(`There is no lesson at "${name}". ${remedy}`)
}
