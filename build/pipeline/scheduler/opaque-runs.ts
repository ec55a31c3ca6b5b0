// A run is opaque if it reads through a child process, SQLite or a native add-on, where reads cannot be traced. So any
// file of the project that changes after it began may be one of its inputs.
import { readdirSync } from 'node:fs'
import path from 'node:path'
import { clockSlackMilliseconds } from '../../executor/node/protocol.ts'
import { statOf } from '../../shared/paths.ts'
import type { Project } from '../project.ts'
import type { RecentRun, RecentRuns } from '../stages/run.ts'
import type { Restarts } from './restarts.ts'

/** The cache entry that lists the files which lessons wrote last time. */
const listName = 'written-by-lessons'

/** The files and folders in which no untraced read is looked for. */
export const isNeverInput = (name: string): boolean => name.startsWith('.') || name === 'node_modules'

/** Times are the file system's ctime. */
interface Change {
  file: string
  time: number
}

export class OpaqueRuns {
  readonly #restarts: Restarts
  readonly #isOwnLog: (file: string) => boolean
  /** By file that lessons write: its digest, and since when it has had it. Writing the same bytes is no change. */
  #versions: Map<string, { digest: string; time: number }> | undefined
  /** For each run, the time of the latest change that has been considered. */
  readonly #seenUntil = new WeakMap<RecentRun, number>()

  constructor(restarts: Restarts, isOwnLog: (file: string) => boolean = () => false) {
    this.#isOwnLog = isOwnLog
    this.#restarts = restarts
  }

  /** Marks the opaque runs of `lessons` that must be repeated, and returns those lessons. Call it before any run, too. */
  markStale(project: Project, recent: RecentRuns, lessons: string[]): string[] {
    const { cache, fingerprints } = project
    this.#versions ??= new Map(
      cache.read<string[]>(listName)?.map((file) => [file, { digest: fingerprints.of('content', file), time: 0 }]),
    )
    const opaque = lessons.flatMap((lesson) => {
      const run = recent.get(lesson)
      const accessLog = run?.accessLogs[0]
      return run && accessLog?.isOpaque ? { lesson, run, since: this.#seenUntil.get(run) ?? accessLog.startedAt } : []
    })
    const { watches, writers } = this.#restarts
    if (opaque.length === 0 || (!watches && writers.size < 2)) return []

    const starts = [...writers.values()].flatMap((runs) => [...runs].map(({ startedAt }) => startedAt))
    const touched = touchedSince(project.root, Math.min(...starts, ...opaque.map(({ since }) => since)))
    const written = touched.filter(({ file }) => this.#restarts.runsThatWrote(file).length > 0)
    const byLessons = new Set(written)
    const edits = watches ? touched.filter((change) => !byLessons.has(change) && !this.#isOwnLog(change.file)) : []
    const writtenFiles = written.map(({ file }) => file)
    if (written.length > 0) cache.write(listName, writtenFiles)
    const now = fingerprints.refreshed()
    const writes = written.map((change) => this.#lastRealChange(change, now.of('content', change.file)))
    const latest = touched.reduce((time, change) => Math.max(time, change.time), 0)
    return opaque.flatMap(({ lesson, run, since }) => {
      this.#seenUntil.set(run, Math.max(since, latest))
      const causes = writes.filter(({ time }) => time > since).map(({ file }) => file)
      if (edits.some(({ time }) => time > since)) this.#restarts.noteEdit()
      else if (!this.#restarts.allowsRepeat(lesson, causes)) return []
      run.isStale = true
      return lesson
    })
  }

  #lastRealChange({ file, time }: Change, digest: string): Change {
    const known = this.#versions?.get(file)
    if (known?.digest === digest) return { file, time: known.time }
    this.#versions?.set(file, { digest, time })
    return { file, time }
  }
}

/** The project's files that have been written since `start`, but for lessons and editors' backups of them. */
function touchedSince(root: string, start: number): Change[] {
  return filesIn(root, '')
    .filter((file) => !/^lessons\/.*\.md(?:[.~][^/]*)?$/i.test(file))
    .map((file) => ({ file, time: (statOf(path.join(root, file))?.ctimeMs ?? 0) + clockSlackMilliseconds }))
    .filter(({ time }) => time >= start)
}

function filesIn(root: string, prefix: string): string[] {
  try {
    return readdirSync(path.join(root, prefix), { withFileTypes: true }).flatMap((entry) => {
      const file = prefix + entry.name
      if (isNeverInput(entry.name) || ['site', 'snapshots'].includes(file)) return []
      return entry.isDirectory() ? filesIn(root, `${file}/`) : file
    })
  } catch {
    // No lesson has written into a folder that cannot be listed.
    return []
  }
}
