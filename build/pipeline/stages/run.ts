import path from 'node:path'
import type { AccessLog } from '../../executor/node/access-log.ts'
import type { Untracked } from '../../executor/node/protocol.ts'
import type { Run } from '../../executor/program.ts'
import type { Recording } from '../../executor/recording.ts'
import type { Lesson } from '../../lesson/lesson.ts'
import { type Diagnostic, hasErrors } from '../../shared/diagnostic.ts'
import { distinct, type Input, isChanging } from '../../shared/inputs.ts'
import { Cache } from '../cache/cache.ts'
import { inParallel } from '../in-parallel.ts'
import type { Project } from '../project.ts'
import type { ActiveRuns } from '../running/active-runs.ts'
import { type CacheUse, runsAfresh } from '../running/cache-use.ts'
import { type OwnFiles, withoutOwnChanges } from '../running/own-files.ts'
import type { Program } from '../running/programs.ts'
import { diagnose } from '../running/run-diagnostics.ts'
import { cachedEntry, planOf, type RunEntry, type RunPlan, storedEntry, whyStale } from '../running/run-entry.ts'
import { type ProgramRunners, type RunNotes, type RunOptions, runProgram } from '../running/run-program.ts'
import { whyUncached, withPlace } from '../running/why-uncached.ts'
import { exportTargetOf, hasUnkept, removeOldExports } from '../sharing/export-files.ts'
import type { Imports } from '../sharing/imports.ts'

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
  /** Set if it imports from other lessons. */
  imports?: Imports
  /** Those of `Lesson.withSolutions`. */
  withSolutions?: Results
}

/** Why a lesson's cells ran, and did not come from the cache. */
export interface Ran extends RunNotes {
  reason: string
  seconds: number
}

/** By lesson, the last run in this command, even one that failed or cannot be cached. */
export type RecentRuns = Map<string, RecentRun>

export interface RecentRun extends RunEntry, OwnFiles {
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
  imports?: Imports,
): Promise<Results | undefined> {
  const plan = planOf(lesson, imports)
  if (plan.programs.every(({ cells }) => cells.length === 0))
    return { recording: { cells: [] }, diagnostics: [], inputs: [] }
  const recent = runners?.recent.get(lesson.file)
  if (recent && !recent.isStale && !whyStale(project, plan, recent, 'this command')) return resultsOf(plan, recent)
  const cached = runsAfresh(cache) ? 'asked to run afresh' : cachedEntry(project, plan, cache)
  if (typeof cached !== 'string') return resultsOf(plan, cached)
  if (!runners || cache === 'only') return undefined
  const exportTarget = exportTargetOf(project, lesson)
  const options = { cachedCells: cache, exportTarget }
  const made = await runners.active.share(project, lesson, JSON.stringify(plan.keys), runners, (supervision) =>
    runUncached(project, plan, { ...runners, ...supervision }, cached, options),
  )
  // The run may have begun before any lesson imported this one.
  if (exportTarget?.isImported && hasUnkept(made.runs[0]?.exports))
    return await run(project, lesson, runners, cache, imports)
  return resultsOf(plan, made)
}

/** The last results that were stored, however stale. */
export function storedRecording(project: Project, file: string): Recording | undefined {
  return storedEntry(project, file)?.runs[0]?.recording
}

/**
 * Runs the lesson and checks its exercises. Results without errors go into the cache, even if the build then fails, unless an
 * input changed during the run.
 */
async function runUncached(
  project: Project,
  plan: RunPlan,
  runners: Runners,
  reason: string,
  options: RunOptions,
): Promise<RecentRun> {
  const { lesson, programs, imports, keys } = plan
  const start = (program: Program, given: RunOptions): ReturnType<typeof runProgram> =>
    runProgram(project, lesson, program, runners, { ...given, imports: imports?.forJob(program.cells) })
  const [own, ...attempts] = programs as [Program, ...Program[]]
  // Cells read and import from the target, if the folder is a symlink.
  const folder = project.fingerprints.input('link', path.posix.dirname(lesson.file))
  const first = await start(own, options)
  const jobs = [first]
  // Each attempt repeats the cells above it, and so their writes.
  const atOnce = first.accessLog.writes ? 1 : attempts.length
  await inParallel(hasErrors(first.diagnostics) ? [] : attempts, atOnce, async (attempt) => {
    const cachedCells = options.cachedCells === 'ignore' ? 'ignore' : 'use'
    jobs[programs.indexOf(attempt)] = await start(attempt, { cachedCells })
  })
  runners.signal?.throwIfAborted()
  const earlier = runners.recent.get(lesson.file)
  const { inputs: used, ...ownFiles } = withoutOwnChanges(project, jobs, earlier)
  const entry: RunEntry = {
    ...keys,
    inputs: project.fingerprints.packages.pack(distinct([folder, ...used])),
    untracked: whyUncached(jobs.map(({ accessLog }) => accessLog)),
    runs: jobs.map(({ seedless, seconds, accessLog, inputs, notes, ...kept }) => kept),
  }
  const ran = { reason, seconds: jobs.reduce((sum, job) => sum + job.seconds, 0), ...first.notes }
  const hasFailed = hasErrors(resultsOf(plan, entry).diagnostics)
  const recent: RecentRun = {
    ...entry,
    ...ownFiles,
    accessLogs: jobs.map(({ accessLog }) => accessLog),
    ran,
    hasFailed,
  }
  runners.recent.set(lesson.file, recent)
  // Such a run may disagree with what is stored of its cached cells.
  const skippedStore = options.cachedCells === 'ignore' && lesson.cells.some((cell) => cell.options.cache)
  if (hasFailed || skippedStore || used.some(isChanging)) return recent
  project.cache.write(Cache.nameOf('runs', lesson.file), entry)
  // An importer that began with the earlier ones may not have read them yet.
  if (first.exports) removeOldExports(project, lesson.file, [first.exports, earlier?.runs[0]?.exports], !earlier)
  return recent
}

function resultsOf({ lesson, programs, imports }: RunPlan, entry: RunEntry & Partial<OwnFiles>): Results {
  const { runs, inputs, scratch } = entry
  const untracked = entry.untracked && withPlace(entry.untracked, lesson, programs)
  const diagnostics = runs.flatMap((run, index) => diagnose(lesson, programs[index] as Program, run))
  return { recording: (runs[0] as Run).recording, runs, diagnostics, inputs, untracked, scratch, imports }
}
