import fs from 'node:fs'
import { createRequire } from 'node:module'
import path from 'node:path'
import { lessonId } from '../../lesson/paths.ts'
import { projectPath, statOf } from '../../shared/paths.ts'
import { checkLesson } from './check-lesson.ts'

/** The project that a notebook is imported into. Paths are relative to it. */
export interface Destination {
  exists(file: string): boolean
  /** Whether the file exists and the site may publish it. */
  hasFile(file: string): boolean
  hasPackage(name: string): boolean
  /** The anchors of a page, or `undefined` if there is no such page. */
  anchorsOf(page: string): Promise<string[] | undefined>
  /** The content of a file, by its path from the notebook's folder. */
  besideNotebook(file: string): Buffer | undefined
}

/** `files` are the project's lessons. Its config is not run. */
export function destinationIn(
  root: string,
  files: string[],
  hasFile: Destination['hasFile'],
  notebook: string,
): Destination {
  const lessons = new Map(files.map((file) => [lessonId(file), file]))
  const anchors = new Map<string, Promise<string[] | undefined>>()
  const beside = fs.realpathSync.native(path.dirname(notebook))

  async function readAnchors(page: string): Promise<string[] | undefined> {
    const file = lessons.get(page)
    if (!file || !statOf(path.join(root, file))?.isFile()) {
      const folder = page.replace(/(?<=^|\/)index$/, '')
      return folder !== page && (!folder || [...lessons.keys()].some((id) => id.startsWith(folder))) ? [] : undefined
    }
    const { lesson, anchors } = await checkLesson(file, fs.readFileSync(path.join(root, file), 'utf8'))
    return lesson.settings.draft ? undefined : anchors
  }

  return {
    exists: (file) => statOf(path.join(root, file)) !== undefined,
    hasFile,
    anchorsOf(page) {
      const found = anchors.get(page) ?? readAnchors(page)
      anchors.set(page, found)
      return found
    },
    hasPackage(name) {
      const folders = createRequire(path.join(root, 'lessons/index.js')).resolve.paths(name) ?? []
      return folders.some((folder) => statOf(path.join(folder, name)))
    },
    besideNotebook(name) {
      const file = path.resolve(beside, name)
      if (!statOf(file)?.isFile()) return undefined
      // An untrusted notebook must not copy private files into a lesson, by `..` or by a symlink.
      const real = fs.realpathSync.native(file)
      const isNear = [beside, root].some((folder) => !/(?:^|\/)\.|^\w:/.test(projectPath(folder, real)))
      return isNear ? fs.readFileSync(real) : undefined
    },
  }
}
