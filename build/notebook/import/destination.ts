import fs from 'node:fs'
import { createRequire } from 'node:module'
import path from 'node:path'
import { lessonId } from '../../lesson/paths.ts'
import { refusePublishing } from '../../pipeline/assets.ts'
import { Cache } from '../../pipeline/cache/cache.ts'
import { Fingerprints } from '../../pipeline/cache/fingerprints.ts'
import { PackageLists } from '../../pipeline/cache/package-lists.ts'
import { findLessons } from '../../pipeline/find-lessons.ts'
import { projectPath, statOf } from '../../shared/paths.ts'
import type { Destination } from './neighbourhood.ts'
import { proofread } from './proofread.ts'

export function lessonsOf(root: string): string[] {
  return statOf(path.join(root, 'lessons'))?.isDirectory() ? findLessons(root) : []
}

/** A project as an import sees it. It need not have a `lessons/` folder yet, and its config is not run. */
export function destinationIn(root: string, notebook: string): Destination {
  const files = lessonsOf(root)
  const project = { root, files, fingerprints: new Fingerprints(root, {}, new PackageLists(new Cache(root))) }
  const lessons = new Map(files.map((file) => [lessonId(file), file]))
  const anchors = new Map<string, Promise<string[] | undefined>>()
  const beside = fs.realpathSync.native(path.dirname(notebook))

  async function readAnchors(page: string): Promise<string[] | undefined> {
    const file = lessons.get(page)
    if (!file || !statOf(path.join(root, file))?.isFile()) {
      const folder = page.replace(/(?<=^|\/)index$/, '')
      return folder !== page && (!folder || [...lessons.keys()].some((id) => id.startsWith(folder))) ? [] : undefined
    }
    const { lesson, anchors } = await proofread(file, fs.readFileSync(path.join(root, file), 'utf8'))
    return lesson.settings.draft ? undefined : anchors
  }

  return {
    exists: (file) => statOf(path.join(root, file)) !== undefined,
    hasFile: (source) => !refusePublishing(project, source, { file: source }),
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
      // A stranger's notebook must not draw private files into a lesson.
      const real = fs.realpathSync.native(file)
      const isNear = [beside, root].some((folder) => !/(?:^|\/)\.|^\w:/.test(projectPath(folder, real)))
      return isNear ? fs.readFileSync(real) : undefined
    },
  }
}
