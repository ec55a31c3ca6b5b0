import path from 'node:path'
import { error } from '../diagnostic/diagnostic.ts'
import { Failure } from '../diagnostic/failure.ts'
import { projectPath } from '../executor/host/inputs.ts'
import type { Assembly } from './assemble.ts'
import type { Project } from './project.ts'
import { withLock } from './writer/lock.ts'
import { siteDestination } from './writer/site.ts'
import { snapshotDestination } from './writer/snapshots.ts'
import { type WriteResult, writeAll } from './writer/writer.ts'

const lockFolder = 'writers'

/** Writes an assembly into the site's folder and `snapshots/`. `spared` are the lessons of other shards. */
export async function publish(
  project: Project,
  assembly: Assembly,
  out: string,
  spared: string[],
): Promise<WriteResult> {
  const { root, cache, state } = project
  try {
    const write = (): WriteResult => {
      const site = siteDestination(out, assembly.site, spared.length > 0)
      return writeAll([site, snapshotDestination(root, assembly.snapshots, spared)], state.written?.ledger ?? {}, root)
    }
    // Turns are taken in the cache, and having none must not stop a build.
    return cache.isWritable(lockFolder) ? await withLock(path.join(cache.folder, lockFolder), write) : write()
  } catch (thrown) {
    throw explainWriting(thrown, root)
  }
}

function explainWriting(thrown: unknown, root: string): unknown {
  const { code, syscall, path: file, message } = thrown as NodeJS.ErrnoException
  if (!syscall) return thrown
  const isFull = code === 'ENOSPC' || code === 'EDQUOT' || code === 'EFBIG'
  const cause = message.replace(/^\w+: |, \w+(?: '.*)?$/g, '')
  const place = file ? { file: projectPath(root, file).replace(/\/\.showwork-staging.*/, '') } : undefined
  const remedy = isFull
    ? 'Free some disk space, and build again.'
    : 'Check what is at that path and its permissions, and build again.'
  return new Failure(error(place, `The build's files cannot be written: ${cause}.`, remedy))
}
