import fs from 'node:fs'
import { createRequire } from 'node:module'
import path from 'node:path'
import { error } from '../diagnostic/diagnostic.ts'
import { Failure } from '../diagnostic/failure.ts'
import { projectPath } from '../executor/host/inputs.ts'
import { parseLesson } from '../lesson/parse.ts'
import { lessonId } from '../lesson/paths.ts'
import { builtInDefaults } from '../lesson/settings.ts'
import type { Destination } from '../notebook/import/neighbourhood.ts'
import type { Imported } from '../notebook/import/to-lesson.ts'
import { renderArticle } from '../render/render.ts'
import { refusePublishing } from './assets.ts'
import { Cache } from './cache/cache.ts'
import { Fingerprints, statOf } from './cache/fingerprints.ts'
import { PackageLists } from './cache/package-lists.ts'
import { findLessons } from './find-lessons.ts'

/** A project as an import sees it. It need not have a `lessons/` folder yet, and its config is not run. */
export function destinationIn(root: string, notebook: string): Destination {
  const project = { root, fingerprints: new Fingerprints(root, {}, new PackageLists(new Cache(root))) }
  const lessons = new Map(lessonsOf(root).map((file) => [lessonId(file), file]))
  const anchors = new Map<string, Promise<string[] | undefined>>()
  const beside = fs.realpathSync.native(path.dirname(notebook))

  async function readAnchors(page: string): Promise<string[] | undefined> {
    const file = lessons.get(page)
    if (!file || !statOf(path.join(root, file))?.isFile()) {
      const folder = page.replace(/(?<=^|\/)index$/, '')
      return folder !== page && (!folder || [...lessons.keys()].some((id) => id.startsWith(folder))) ? [] : undefined
    }
    const { lesson } = await parseLesson(file, fs.readFileSync(path.join(root, file), 'utf8'), {
      defaults: builtInDefaults,
    })
    return lesson.settings.draft ? undefined : (await renderArticle(lesson, { cells: [] })).summary.anchors
  }

  return {
    exists: (file) => statOf(path.join(root, file)) !== undefined,
    hasFile: (source) => !refusePublishing(project, source, { file: source }),
    anchorsOf: (page) => anchors.get(page) ?? (anchors.set(page, readAnchors(page)).get(page) as Promise<undefined>),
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

function lessonsOf(root: string): string[] {
  return statOf(path.join(root, 'lessons'))?.isDirectory() ? findLessons(root) : []
}

/** Writes all of an import or nothing, and returns the files that are new. One that is there already must be the same. */
export function writeImported(root: string, { file, text, files }: Imported): string[] {
  const folded = (name: string): string => lessonId(name).toLowerCase()
  const twin = lessonsOf(root).find((each) => folded(each) === folded(file))
  if (twin)
    throw new Failure(
      error(undefined, `\`${twin}\` already exists.`, 'Rename the notebook or that lesson, and import it again.'),
    )
  const isThere = (name: string, content: Buffer): boolean =>
    Boolean(statOf(path.join(root, name))?.isFile()) && content.equals(fs.readFileSync(path.join(root, name)))
  const fresh = [...[...files].filter(([name, content]) => !isThere(name, content)), [file, text] as const]

  const made: string[] = []
  for (const [name, content] of fresh) {
    const target = path.join(root, name)
    try {
      made.push(...[fs.mkdirSync(path.dirname(target), { recursive: true }) ?? []].flat())
      fs.closeSync(fs.openSync(target, 'wx'))
      made.push(target)
      fs.writeFileSync(target, content)
    } catch (thrown) {
      for (const each of made.reverse()) fs.rmSync(each, { recursive: true, force: true })
      const { code, syscall } = thrown as NodeJS.ErrnoException
      throw new Failure(
        code === 'EEXIST' && syscall === 'open'
          ? error(
              undefined,
              `\`${name}\` already exists, and differs from the notebook's.`,
              'Move it aside, or import the notebook into another project.',
            )
          : error(
              undefined,
              `\`${name}\` cannot be written (${code}).`,
              'Check the folders on its path, and their permissions.',
            ),
      )
    }
  }
  return fresh.map(([name]) => name)
}
