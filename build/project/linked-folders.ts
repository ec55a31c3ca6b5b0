// A course may be a link to a folder elsewhere. Its cells run in the real folder, and its files keep the link's name.
import { realpathSync } from 'node:fs'
import path from 'node:path'
import { projectPath } from '../executor/host/inputs.ts'
import type { Project } from './project.ts'

export const isOutside = (file: string): boolean => /^\.\.(?:\/|$)/.test(file) || path.isAbsolute(file)

/** `file` itself if it has gone. */
export function realPathOf(file: string): string {
  try {
    return realpathSync.native(file)
  } catch {
    return file
  }
}

export function realFolderOf(root: string, lessonFile: string): string {
  return realPathOf(path.join(root, path.dirname(lessonFile)))
}

/** The name that a real path has by way of the nearest of the folders around `from` that holds it. */
export function nameThroughLinks(root: string, from: string, real: string): string {
  for (
    let folder = path.posix.dirname(from);
    folder !== '.' && !isOutside(folder);
    folder = path.posix.dirname(folder)
  ) {
    const inner = projectPath(realPathOf(path.join(root, folder)), real)
    if (!isOutside(inner)) return path.posix.join(folder, inner)
  }
  return projectPath(root, real)
}

/** Where a file really is, relative to the project. A linked folder with lessons in it counts as part of the project. */
export function realNameOf({ root, files = [] }: Pick<Project, 'root'> & { files?: string[] }, file: string): string {
  const real = realPathOf(path.resolve(root, file))
  if (!isOutside(projectPath(root, real))) return projectPath(root, real)
  const lessonsByFolder = new Map(files.map((lesson) => [path.posix.dirname(lesson), lesson]))
  const names = [...lessonsByFolder.values()].map((lesson) => nameThroughLinks(root, lesson, real))
  return names.find((name) => !isOutside(name)) ?? projectPath(root, real)
}
