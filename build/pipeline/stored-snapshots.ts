import path from 'node:path'
import { isSnapshot } from '../snapshot/mark.ts'
import type { SnapshotFile } from '../snapshot/snapshot.ts'
import { readOrdinaryFile } from './writer/read-file.ts'
import { snapshotPaths } from './writer/snapshots.ts'

/** The files in `snapshots/` that have a snapshot's mark. */
export function storedSnapshots(root: string): SnapshotFile[] {
  const folder = path.join(root, 'snapshots')
  return snapshotPaths(folder)
    .map((file) => ({ path: file, content: readOrdinaryFile(path.join(folder, file))?.toString() ?? '' }))
    .filter(({ content }) => isSnapshot(content))
}
