// A course may be a symlink to a folder elsewhere. Its cells run in the real folder, and its files keep the symlink's name.
import path from 'node:path'
import { isOutside, projectPath, realPathOf } from '../../shared/paths.ts'
import type { Project } from '../project.ts'

export function realFolderOf(root: string, lessonFile: string): string {
  return realPathOf(path.join(root, path.dirname(lessonFile)))
}

/** The name that a real path has by way of `folder`, or of the nearest folder above it that holds it. */
export function nameThroughLinks(root: string, folder: string, real: string): string {
  const inner = projectPath(realPathOf(path.join(root, folder)), real)
  if (folder === '.') return inner
  return isOutside(inner) ? nameThroughLinks(root, path.posix.dirname(folder), real) : path.posix.join(folder, inner)
}

/** Where a file really is, relative to the project. A linked folder with lessons in it counts as part of the project. */
export function realNameOf({ root, files }: Pick<Project, 'root' | 'files'>, file: string): string {
  const real = realPathOf(path.resolve(root, file))
  if (isOutside(file) || projectPath(root, real) === file) return projectPath(root, real)
  let folder = path.posix.dirname(file)
  while (folder !== '.' && !files.some((lesson) => lesson.startsWith(`${folder}/`))) folder = path.posix.dirname(folder)
  return nameThroughLinks(root, folder, real)
}
