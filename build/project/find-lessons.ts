import fs from 'node:fs'
import path from 'node:path'
import { error } from '../diagnostic/diagnostic.ts'
import { Failure } from '../diagnostic/failure.ts'
import { statOf } from './cache/fingerprints.ts'

/** Every lesson's file, relative to the project and in an order that is the same everywhere. */
export function findLessons(root: string): string[] {
  if (!statOf(path.join(root, 'lessons'))?.isDirectory()) {
    const remedy = "Run this in the project's folder, or start a project here with `showwork init`."
    throw new Failure(error(undefined, 'There is no `lessons/` folder here.', remedy))
  }
  return lessonsIn(root, 'lessons', []).sort()
}

/** `above` holds the real paths of the enclosing folders, so that a link back to one is not followed for ever. */
function lessonsIn(root: string, folder: string, above: string[]): string[] {
  const real = fs.realpathSync.native(path.join(root, folder))
  if (above.includes(real)) return []
  return entriesOf(root, folder).flatMap((entry) => {
    if (/^[_.]|^node_modules$/.test(entry.name)) return []
    const file = `${folder}/${entry.name}`
    const isFolder = (entry.isSymbolicLink() ? statOf(path.join(root, file)) : entry)?.isDirectory()
    if (isFolder) return lessonsIn(root, file, [...above, real])
    return /\.md$/i.test(entry.name) ? [file] : []
  })
}

function entriesOf(root: string, folder: string): fs.Dirent[] {
  try {
    return fs.readdirSync(path.join(root, folder), { withFileTypes: true })
  } catch (thrown) {
    const message = `This folder cannot be read (${(thrown as NodeJS.ErrnoException).code}).`
    throw new Failure(error({ file: folder }, message, 'Check its permissions, or start its name with `_`.'))
  }
}
