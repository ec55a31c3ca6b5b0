import path from 'node:path'
import { UsageError } from '../../shared/command-error.ts'
import { cacheFolder, realPathOf } from '../../shared/paths.ts'

/** The site's folder, absolute. It may not hold, or lie in, a folder with another job. */
export function outFolder(root: string, out = 'site'): string {
  const folder = realPathOf(path.resolve(root, out))
  const within = (inner: string, outer: string): boolean =>
    path.join(inner, '/').toLowerCase().startsWith(path.join(outer, '/').toLowerCase())
  for (const name of ['lessons', 'snapshots', cacheFolder, '.git']) {
    const other = realPathOf(path.join(root, name))
    if (within(folder, other) || within(other, folder))
      throw new UsageError(`The site cannot go in "${out}", which overlaps ${name}/. Give --out a folder of its own.`)
  }
  return folder
}
