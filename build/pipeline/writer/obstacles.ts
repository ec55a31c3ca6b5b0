import fs from 'node:fs'
import path from 'node:path'
import { type Diagnostic, error } from '../../shared/diagnostic.ts'
import { projectPath, statOf } from '../../shared/paths.ts'
import type { SiteFile } from '../../theme/site.ts'
import type { Destination } from './destination.ts'

/** Finds anything that Showwork did not write and that writing `file` would replace. `existing` is the ordinary file at its path. */
export function findObstacle(
  destination: Destination,
  file: SiteFile,
  existing: Buffer | undefined,
  root: string,
): Diagnostic | undefined {
  if (existing && destination.owns(file.path, existing)) return undefined
  const blocked = existing ? file.path : blockedPart(destination, file.path)
  if (blocked === undefined) return undefined
  const purpose = file.origin ? `\`${file.origin}\`` : 'the site'
  return error(
    'cannot-write',
    { file: projectPath(root, path.join(destination.folder, blocked)) },
    `Showwork did not write this, and needs its path for ${purpose}.`,
    `Move or delete it${file.origin ? `, or rename ${purpose}` : ''}. Nothing has been changed.`,
  )
}

/** Something other than a folder on the way to a new file, or anything at all in its place, unless it is about to go. */
function blockedPart({ folder, obsolete }: Destination, file: string): string | undefined {
  const parts = file.split('/')
  for (let depth = 1; depth <= parts.length; depth++) {
    const part = parts.slice(0, depth).join('/')
    const found = fs.lstatSync(path.join(folder, part), { throwIfNoEntry: false })
    if (!found || obsolete.includes(part)) return undefined
    if (part !== file && statOf(path.join(folder, part))?.isDirectory()) continue
    const holdsObsolete = found.isDirectory() && obsolete.some((other) => other.startsWith(`${part}/`))
    return holdsObsolete && holdsOnly(folder, part, obsolete) ? undefined : part
  }
  return undefined
}

function holdsOnly(folder: string, part: string, files: string[]): boolean {
  const entries = fs.readdirSync(path.join(folder, part), { recursive: true, withFileTypes: true })
  return entries.every(
    (entry) => entry.isDirectory() || files.includes(projectPath(folder, path.join(entry.parentPath, entry.name))),
  )
}

/** Throws now what would otherwise stop a build half way: that the folder of one of `files` is read-only. */
export function checkWritable(folder: string, files: string[]): void {
  for (const inner of new Set(files.map((file) => path.posix.dirname(file)))) {
    let nearest = path.join(folder, inner)
    while (!statOf(nearest)?.isDirectory()) nearest = path.dirname(nearest)
    fs.accessSync(nearest, fs.constants.W_OK | fs.constants.X_OK)
  }
}
