import { readFileSync } from 'node:fs'
import type { SnapshotFile } from '../snapshot/snapshot.ts'
import { snapshotDestination } from './writer/snapshots.ts'

/** The files in `snapshots/` that Showwork wrote. */
export function storedSnapshots(root: string): SnapshotFile[] {
  // To a build that wants no file, every snapshot is obsolete.
  const { folder, obsolete } = snapshotDestination(root, [], [])
  return obsolete.map((path) => ({ path, content: readFileSync(`${folder}/${path}`, 'utf8') }))
}
