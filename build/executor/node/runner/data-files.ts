// The files that the kit's readers are asked for.
import { readFileSync } from 'node:fs'
import path from 'node:path'
import { projectPath } from '../../../shared/paths.ts'
import { UserError } from '../../../shared/user-error.ts'
import type { Job } from '../protocol.ts'
import { noteRead, targetOf } from './fs-hooks.ts'
import { nodeProcess } from './session.ts'

/**
 * `route` is the path to read. `name` is the file's path in a browser or an export, which have no symlinks. It is
 * unset if `given` would mean another file there.
 */
export function locateData({ root, lesson, file }: Job, given: string): { route: string; name?: string } {
  if (/^https?:/i.test(given)) {
    throw new UserError(`\`${given}\` is an address, not a file.`, 'Download it, and keep the copy beside the lesson.')
  }
  const fromHere = (target: string): string => path.relative(nodeProcess.cwd(), target) || '.'
  // Not normalised, so that `..` after a symlink means what it does to `node:fs`.
  const route = path.isAbsolute(given) ? given : `${fromHere(path.dirname(file))}/${given}`
  const besideLink = path.resolve(root, path.dirname(lesson), given)
  const name = projectPath(root, besideLink)
  if (!given.includes('..') || targetOf(route) === targetOf(besideLink)) return { route, name }
  if (targetOf(route)) return { route }
  noteRead('content', route)
  return { route: fromHere(besideLink), name }
}

export function readData(route: string, given: string): Uint8Array {
  noteRead('content', route)
  try {
    return readFileSync(route)
  } catch (thrown) {
    const { code } = thrown as NodeJS.ErrnoException
    const cause = code === 'ENOENT' ? 'there is no such file' : code === 'EISDIR' ? 'it is a folder' : code
    const remedy = "Paths start from the lesson's own folder. Check the name and its letter case."
    throw new UserError(`\`${given}\` cannot be read: ${cause}.`, remedy)
  }
}
