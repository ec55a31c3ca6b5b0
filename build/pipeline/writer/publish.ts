import path from 'node:path'
import { CommandError } from '../../shared/command-error.ts'
import { error } from '../../shared/diagnostic.ts'
import { projectPath } from '../../shared/paths.ts'
import type { BuiltLesson } from '../cache/state.ts'
import type { Project } from '../project.ts'
import { confirm } from '../scheduler/confirm.ts'
import type { SiteOutput } from '../stages/render-site.ts'
import { withLock } from './lock.ts'
import { siteDestination } from './site.ts'
import { snapshotDestination } from './snapshots.ts'
import { type WriteResult, writeAll } from './writer.ts'

const lockFolder = 'writers'

/** Writes the output of `lessons` to the site's folder and `snapshots/`. They may be one shard's. */
export async function publish(
  project: Project,
  lessons: BuiltLesson[],
  output: SiteOutput,
  out: string,
): Promise<WriteResult> {
  const { root, cache, state } = project
  const own = new Set(lessons.map(({ file }) => file))
  const unbuilt = project.files.filter((file) => !own.has(file))
  const confirmAll = (): void => confirm(project, lessons, output.inputs)
  const write = (): WriteResult => {
    // Under the lock, so that a slow build cannot undo what a later one has written.
    confirmAll()
    const site = siteDestination(out, output.site, unbuilt.length > 0)
    const snapshots = snapshotDestination(project, output.snapshots, unbuilt)
    return writeAll([site, snapshots], state.written?.writtenFiles ?? {}, root)
  }
  try {
    // The lock file lives in the cache, and having no cache must not stop a build.
    return cache.isWritable(lockFolder) ? await withLock(path.join(cache.folder, lockFolder), write) : write()
  } catch (thrown) {
    // A file that has gone since it was seen means another pass, and not an error.
    if ((thrown as NodeJS.ErrnoException).code === 'ENOENT') confirmAll()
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
  return new CommandError(error('cannot-write', place, `The build's files cannot be written: ${cause}.`, remedy))
}
