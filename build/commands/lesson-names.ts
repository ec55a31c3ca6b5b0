import path from 'node:path'
import type { Project } from '../pipeline/project.ts'
import { UsageError } from '../shared/command-error.ts'
import { nearest } from '../shared/nearest.ts'
import { projectPath, realPathOf } from '../shared/paths.ts'

/** The lesson that an argument names or, with `takesFolder`, all those in the folder that it names. Never none. */
export function lessonsAt({ root, files }: Project, name: string, takesFolder = false): string[] {
  const file = path.resolve(name)
  // The project's root has no symlinks in it, but the argument may reach it through one.
  const spellings = [file, path.join(realPathOf(path.dirname(file)), path.basename(file))]
  for (const wanted of spellings.map((each) => projectPath(root, each).normalize())) {
    const isInside = (lesson: string): boolean => wanted === '.' || lesson.startsWith(`${wanted}/`)
    const found = files.filter((each) => each.normalize() === wanted || (takesFolder && isInside(each.normalize())))
    if (found.length > 0) return found
  }
  const near = nearest(projectPath(root, file).normalize(), files)
  const remedy = near ? `Did you mean "${near}"?` : 'Name a .md file under lessons/.'
  throw new UsageError(`There is no lesson at "${name}". ${remedy}`)
}
