import path from 'node:path'
import type { AccessLog } from '../../executor/node/access-log.ts'
import type { Untracked } from '../../executor/node/protocol.ts'
import type { Run } from '../../executor/program.ts'
import type { Recording } from '../../executor/recording.ts'
import type { Lesson } from '../../lesson/lesson.ts'
import { type Diagnostic, hasErrors } from '../../shared/diagnostic.ts'
import { digest } from '../../shared/digest.ts'
import { distinct, type Input, isChanging } from '../../shared/inputs.ts'
import { Cache } from '../cache/cache.ts'
import { inParallel } from '../in-parallel.ts'
import type { Project } from '../project.ts'
import type { ActiveRuns } from '../running/active-runs.ts'
import { type CacheUse, runsAfresh } from '../running/cache-use.ts'
import { type OwnFiles, withoutOwnChanges } from '../running/own-files.ts'
import { type Program, programsOf, sourceOf } from '../running/programs.ts'
import { diagnose } from '../running/run-diagnostics.ts'
import { type ProgramRunners, type RunOptions, runProgram } from '../running/run-program.ts'

/** Where programs run, and the runs so far in this command. */
export interface Runners extends ProgramRunners {
  recent: RecentRuns
  active: ActiveRuns<RecentRun>
  onAccessLog?(accessLog: AccessLog): void
}

export interface Results {
  recording: Recording
  diagnostics: Diagnostic[]
  /** One for each of the lesson's programs, if it has cells. */
  runs?: Run[]
  inputs: Input[]
  untracked?: Untracked
  scratch?: OwnFiles['scratch']
}

/** Why a lesson's cells ran, and did not come from the cache. */
export interface Ran {
  reason: string
  seconds: number
}

/** A cache entry. It holds no path of this machine, so it serves any checkout. */
interface Entry {
  code: string
  limits: string
  inputs: Input[]
  untracked?: Untracked
  /** One for each program. */
  runs: Run[]
}

/** By lesson, the last run in this command, even one that failed or cannot be cached. */
export type RecentRuns = Map<string, RecentRun>

export interface RecentRun extends Entry, OwnFiles {
  /** One for each program. */
  accessLogs: AccessLog[]
  /** Set if it must be repeated, since a file has changed that it may have read untraced. */
  isStale?: boolean
  hasFailed?: boolean
  /** Set until an outcome reports it. */
  ran?: Ran
}

/** Stage 2: a lesson's results, from an earlier run in this command, the cache or a runner. Without `runners`, maybe none. */
export async function run(
  project: Project,
  lesson: Lesson,
  runners: Runners | undefined,
  cache: CacheUse = 'use',
): Promise<Results | undefined> {
  const programs = programsOf(lesson)
  if (programs.every(({ cells }) => cells.length === 0))
    return { recording: { cells: [] }, diagnostics: [], inputs: [] }
  const recent = runners?.recent.get(lesson.file)
  if (recent && !recent.isStale && !whyStale(project, lesson, programs, recent))
    return resultsOf(lesson, programs, recent)
  const cached = runsAfresh(cache) ? 'asked to run afresh' : cachedEntry(project, lesson, programs, cache)
  if (typeof cached !== 'string') return resultsOf(lesson, programs, cached)
  if (!runners || cache === 'only') return undefined
  const key = JSON.stringify(keysOf(lesson, programs))
  const made = await runners.active.share(project, lesson, key, runners, (supervision) =>
    runUncached(project, lesson, programs, { ...runners, ...supervision }, cached, cache),
  )
  return resultsOf(lesson, programs, made)
}

/** The last results that were stored, however stale. */
export function storedRecording({ cache }: Project, file: string): Recording | undefined {
  return cache.read<Entry>(Cache.nameOf('runs', file))?.runs[0]?.recording
}

/** The lesson's entry if it can be used, or else the reason why not. */
function cachedEntry(project: Project, lesson: Lesson, programs: Program[], cache: CacheUse): Entry | string {
  const name = Cache.nameOf('runs', lesson.file)
  if (!project.cache.has(name)) return 'not cached'
  const entry = project.cache.read<Entry>(name)
  if (!entry) return 'cached by another version of Showwork or Node, or damaged'
  const untracked = entry.untracked && cache !== 'only' ? `it ${entry.untracked.text}` : undefined
  return whyStale(project, lesson, programs, entry) ?? untracked ?? entry
}

function whyStale(project: Project, lesson: Lesson, programs: Program[], entry: Entry): string | undefined {
  const { code, limits } = keysOf(lesson, programs)
  if (entry.code !== code) return 'its cells changed'
  if (entry.limits !== limits) return 'its limits changed'
  const changed = project.fingerprints.firstChanged(entry.inputs)
  return changed && describeChange(changed, lesson)
}

/**
 * Runs the lesson and checks its exercises. Results without errors go into the cache, even if the build then fails, unless an
 * input changed during the run.
 */
async function runUncached(
  project: Project,
  lesson: Lesson,
  programs: Program[],
  runners: Runners,
  reason: string,
  cachedCells: RunOptions['cachedCells'],
): Promise<RecentRun> {
  const [own, ...attempts] = programs as [Program, ...Program[]]
  // Cells read and import from the target, if the folder is a symlink.
  const folder = project.fingerprints.input('link', path.posix.dirname(lesson.file))
  const first = await runProgram(project, lesson, own, runners, { cachedCells })
  const jobs = [first]
  // Each attempt repeats the cells above it, and so their writes.
  const atOnce = first.accessLog.writes ? 1 : attempts.length
  await inParallel(hasErrors(first.diagnostics) ? [] : attempts, atOnce, async (attempt) => {
    const options: RunOptions = { cachedCells: cachedCells === 'ignore' ? 'ignore' : 'use' }
    jobs[programs.indexOf(attempt)] = await runProgram(project, lesson, attempt, runners, options)
  })
  const { inputs: used, ...ownFiles } = withoutOwnChanges(project, jobs, runners.recent.get(lesson.file))
  const entry: Entry = {
    ...keysOf(lesson, programs),
    inputs: project.fingerprints.packages.pack(distinct([folder, ...used])),
    untracked: jobs.find(({ accessLog }) => accessLog.whyUntracked)?.accessLog.whyUntracked,
    runs: jobs.map(({ recording, diagnostics, needs }) => ({ recording, diagnostics, needs })),
  }
  const ran = { reason, seconds: jobs.reduce((sum, job) => sum + job.seconds, 0) }
  const recent: RecentRun = { ...entry, ...ownFiles, accessLogs: jobs.map(({ accessLog }) => accessLog), ran }
  runners.signal?.throwIfAborted()
  runners.recent.set(lesson.file, recent)
  recent.hasFailed = hasErrors(resultsOf(lesson, programs, recent).diagnostics)
  if (!recent.hasFailed && !used.some(isChanging)) project.cache.write(Cache.nameOf('runs', lesson.file), entry)
  return recent
}

function keysOf({ settings }: Lesson, programs: Program[]): Pick<Entry, 'code' | 'limits'> {
  const sources = programs.map(({ cells, attempt }) => [attempt, cells.map(sourceOf)])
  return { code: digest(JSON.stringify(sources)), limits: `${settings.timeout} ${settings.memory}` }
}

function resultsOf(lesson: Lesson, programs: Program[], entry: Entry & Partial<OwnFiles>): Results {
  const { runs, inputs, untracked, scratch } = entry
  const diagnostics = runs.flatMap((run, index) => diagnose(lesson, programs[index] as Program, run))
  return { recording: (runs[0] as Run).recording, runs, diagnostics, inputs, untracked, scratch }
}

function describeChange([kind, name, before]: Input, { file }: Lesson): string {
  if (kind === 'env') return name === '*' ? 'the environment changed' : `$${name} changed`
  if (kind === 'packages') return 'a package changed'
  if (kind === 'process') return `process.${name} changed`
  const folder = `${path.posix.dirname(file)}/`
  return `${name.startsWith(folder) ? name.slice(folder.length) : name} ${before === 'missing' ? 'appeared' : 'changed'}`
}
