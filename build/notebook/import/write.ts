import fs from 'node:fs'
import path from 'node:path'
import { lessonId } from '../../lesson/paths.ts'
import { statOf } from '../../shared/paths.ts'
import { UserError } from '../../shared/user-error.ts'
import type { Imported } from './to-lesson.ts'

/** Writes all of an import or nothing, and returns the files that are new. One that is there already must be the same. */
export function writeImport(root: string, lessons: string[], { file, text, files }: Imported): string[] {
  const folded = (name: string): string => lessonId(name).toLowerCase()
  const twin = lessons.find((each) => folded(each) === folded(file))
  if (twin)
    throw new UserError(`\`${twin}\` already exists.`, 'Rename the notebook or that lesson, and import it again.')
  const isThere = (name: string, content: Buffer): boolean =>
    Boolean(statOf(path.join(root, name))?.isFile()) && content.equals(fs.readFileSync(path.join(root, name)))
  const fresh = [...[...files].filter(([name, content]) => !isThere(name, content)), [file, text] as const]

  const made: string[] = []
  for (const [name, content] of fresh) {
    const target = path.join(root, name)
    try {
      const newFolder = fs.mkdirSync(path.dirname(target), { recursive: true })
      if (newFolder) made.push(newFolder)
      // Created exclusively (`wx`) before it is written, so that the rollback never removes someone else's file.
      fs.closeSync(fs.openSync(target, 'wx'))
      made.push(target)
      fs.writeFileSync(target, content)
    } catch (thrown) {
      for (const each of made.reverse()) fs.rmSync(each, { recursive: true, force: true })
      throw unwritten(name, thrown as NodeJS.ErrnoException)
    }
  }
  return fresh.map(([name]) => name)
}

function unwritten(name: string, { code, syscall }: NodeJS.ErrnoException): UserError {
  if (code === 'EEXIST' && syscall === 'open') {
    const remedy = 'Move it aside, or import the notebook into another project.'
    return new UserError(`\`${name}\` already exists, and differs from the notebook's.`, remedy)
  }
  const remedy = 'Check the folders on its path, and their permissions.'
  return new UserError(`\`${name}\` cannot be written (${code}).`, remedy)
}
