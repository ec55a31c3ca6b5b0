// What a lesson reads through another process, SQLite or an add-on cannot be observed. So it may have read any file of
// the project that another lesson went on to change.
import { readdirSync } from 'node:fs'
import path from 'node:path'
import { clockSlackMilliseconds } from '../executor/node/protocol.ts'
import { statOf } from '../shared/paths.ts'
import type { Project } from './project.ts'
import type { RecentRuns } from './stages/run.ts'

/** The cache's list of the files that lessons wrote last time. */
const listName = 'written-by-lessons'
/** Lessons that write new files in every run would otherwise repeat each other for ever. */
const mostRepeats = 2

/** To be called before any lesson runs, so that a file which is written again as it was counts as unchanged. */
export function fingerprintWrittenFiles({ cache, fingerprints }: Project): void {
  for (const file of cache.read<string[]>(listName) ?? []) fingerprints.of('content', file)
}

/** Marks the opaque runs that must be repeated, and returns whether there are any. */
export function markOvertakenRuns(project: Project, recent: RecentRuns): boolean {
  const writers = [...recent].flatMap(([lesson, { usages }]) =>
    usages.flatMap((usage) => (usage.writes ? { lesson, usage } : [])),
  )
  if (!writers.some(({ usage }) => usage.isOpaque) || new Set(writers.map(({ lesson }) => lesson)).size < 2)
    return false
  const changes = changesSince(project, Math.min(...writers.map(({ usage }) => usage.startedAt))).map((change) => ({
    ...change,
    authors: writers.filter(({ usage }) => usage.mayHaveChanged(change.file)).map(({ lesson }) => lesson),
  }))
  for (const [lesson, run] of recent) {
    const [usage] = run.usages
    if (!usage?.isOpaque || run.overtakenBy.length >= mostRepeats) continue
    // A file that differs after every run, as a database does, counts once.
    const counted = new Set(run.overtakenBy.flat())
    const causes = changes.flatMap(({ file, time, authors }) =>
      time >= usage.startedAt && !counted.has(file) && authors.some((author) => author !== lesson) ? file : [],
    )
    if (causes.length > 0) recent.set(lesson, { ...run, isOvertaken: true, overtakenBy: [...run.overtakenBy, causes] })
  }
  return [...recent.values()].some(({ isOvertaken }) => isOvertaken)
}

function changesSince(project: Project, start: number): Touch[] {
  const { cache, fingerprints } = project
  const touched = touchedSince(project, start)
  const fingerprinted = new Set(cache.read<string[]>(listName))
  cache.write(
    listName,
    touched.map(({ file }) => file),
  )
  const now = fingerprints.afresh()
  return touched.filter(
    ({ file }) => !fingerprinted.has(file) || fingerprints.of('content', file) !== now.of('content', file),
  )
}

export interface Touch {
  file: string
  time: number
}

/** The project's files that have been written since `start`, but for lessons and editors' backups of them. */
export function touchedSince({ root }: Project, start: number): Touch[] {
  return filesIn(root, '')
    .filter((file) => !/^lessons\/.*\.md(?:[.~][^/]*)?$/i.test(file))
    .map((file) => ({ file, time: (statOf(path.join(root, file))?.ctimeMs ?? 0) + clockSlackMilliseconds }))
    .filter(({ time }) => time >= start)
}

function filesIn(root: string, prefix: string): string[] {
  try {
    return readdirSync(path.join(root, prefix), { withFileTypes: true }).flatMap((entry) => {
      const file = prefix + entry.name
      if (/^\.|^node_modules$/.test(entry.name) || ['site', 'snapshots'].includes(file)) return []
      return entry.isDirectory() ? filesIn(root, `${file}/`) : file
    })
  } catch {
    // What cannot be listed, no lesson has written.
    return []
  }
}
