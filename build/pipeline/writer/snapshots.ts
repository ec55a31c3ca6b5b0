import { readdirSync } from 'node:fs'
import path from 'node:path'
import { lessonId } from '../../lesson/paths.ts'
import { statOf } from '../../shared/paths.ts'
import { isSnapshot } from '../../snapshot/mark.ts'
import { ownerOf, type SnapshotFile } from '../../snapshot/snapshot.ts'
import type { SiteFile } from '../../theme/site.ts'
import type { Project } from '../project.ts'
import { type Destination, stagingFolder } from './destination.ts'
import { readOwnedList } from './owned-files.ts'
import { readOrdinaryFile } from './read-file.ts'

const isMarked = (content: Buffer | undefined): boolean => isSnapshot(content?.toString('utf8', 0, 500) ?? '')

/**
 * A copy of a snapshot has its header too, so only `.showwork-files` tells an orphan from an author's copy. `unbuilt` are
 * lessons whose snapshots this build must leave alone, such as those of other shards.
 */
export function snapshotDestination(project: Project, files: SiteFile[], unbuilt: string[]): Destination {
  const folder = path.join(project.root, 'snapshots')
  const wanted = new Set(files.map((file) => file.path))
  const unbuiltIds = new Set(unbuilt.map(lessonId))
  const idOf = (file: string): string => ownerOf(file.normalize())?.id ?? ''
  const stored = readOwnedList(folder)
  const listedPaths = new Set(stored?.map((file) => file.normalize()))
  const lessonIds = new Set(project.files.map(lessonId))
  const isOurs = (file: string): boolean => (stored ? listedPaths.has(file.normalize()) : lessonIds.has(idOf(file)))
  const listed = snapshotPaths(folder).filter(isOurs)
  const isUnwanted = (file: string): boolean => !wanted.has(file) && !unbuiltIds.has(idOf(file))
  return {
    folder,
    files,
    obsolete: listed.filter((file) => isUnwanted(file) && isMarked(readOrdinaryFile(path.join(folder, file)))),
    owns: (_, existing) => isMarked(existing),
    // Git may have checked it out with CRLF.
    matches: (existing, content) =>
      existing.equals(content) || existing.toString().replaceAll('\r\n', '\n') === content.toString(),
    owned: { stored, listed, lineFor: (file) => file },
  }
}

/** The files in `snapshots/` that have a snapshot's mark. */
export function storedSnapshots(root: string): SnapshotFile[] {
  const folder = path.join(root, 'snapshots')
  return snapshotPaths(folder)
    .map((file) => ({ path: file, content: readOrdinaryFile(path.join(folder, file))?.toString() ?? '' }))
    .filter(({ content }) => isSnapshot(content))
}

/** The files in a folder that have the name of a snapshot. */
function snapshotPaths(folder: string, prefix = ''): string[] {
  if (!statOf(path.join(folder, prefix))?.isDirectory()) return []
  return readdirSync(path.join(folder, prefix), { withFileTypes: true }).flatMap((entry) => {
    const file = prefix + entry.name
    if (entry.isDirectory()) return entry.name === stagingFolder ? [] : snapshotPaths(folder, `${file}/`)
    return ownerOf(file) ? file : []
  })
}
