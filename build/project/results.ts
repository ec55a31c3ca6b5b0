import path from 'node:path'
import { type Diagnostic, hasErrors } from '../diagnostic/diagnostic.ts'
import { digest, type Input } from '../executor/host/inputs.ts'
import type { Pool } from '../executor/host/pool.ts'
import type { JobResult, Supervision } from '../executor/host/supervise.ts'
import type { Run } from '../executor/program.ts'
import type { Recording } from '../executor/recording.ts'
import type { Lesson } from '../lesson/lesson.ts'
import { Cache } from './cache/cache.ts'
import { diagnose } from './problems.ts'
import { type Program, programsOf, sourceOf } from './programs.ts'
import type { Project } from './project.ts'

/** Where programs run, for the length of one build. */
export interface Runners extends Supervision {
  pool: Pool
}

export interface Results {
  recording: Recording
  diagnostics: Diagnostic[]
  /** One for each of the lesson's programs, if it has cells. */
  runs?: Run[]
  inputs: Input[]
  untracked?: string
  /** Set if the cells ran, and did not come from the cache. */
  ran?: { reason: string; seconds: number }
}

/** A cache entry. It holds no path of this machine, so it serves any checkout. */
interface Entry {
  code: string
  limits: string
  inputs: Input[]
  untracked?: string
  /** One for each program. */
  runs: Run[]
}

/** The lesson's results if the cache has them and nothing that they depend on has changed, else the reason why not. */
export function cachedResults(project: Project, lesson: Lesson, keepsUntracked = false): Results | string {
  const programs = programsOf(lesson)
  if (programs.every(({ cells }) => cells.length === 0))
    return { recording: { cells: [] }, diagnostics: [], inputs: [] }
  const name = Cache.nameOf('runs', lesson.file)
  if (!project.cache.has(name)) return 'not cached'
  const entry = project.cache.read<Entry>(name)
  if (!entry) return 'cached by another version of Showwork or Node, or damaged'
  const { code, limits } = keysOf(lesson, programs)
  if (entry.code !== code) return 'its cells changed'
  if (entry.limits !== limits) return 'its limits changed'
  const changed = project.fingerprints.firstChanged(entry.inputs)
  if (changed) return describeChange(changed, lesson)
  return entry.untracked && !keepsUntracked ? `it ${entry.untracked}` : resultsOf(lesson, programs, entry)
}

/** Runs the lesson and proves its exercises. Sound results go into the cache, even if the build then fails. */
export async function freshResults(
  project: Project,
  lesson: Lesson,
  runners: Runners,
  reason: string,
): Promise<Results> {
  const [own, ...attempts] = programsOf(lesson) as [Program, ...Program[]]
  const run = (program: Program): Promise<JobResult> => runProgram(project, lesson, program, runners)
  const first = await run(own)
  const jobs = [first, ...(hasErrors(first.problems) ? [] : await Promise.all(attempts.map(run)))]
  const entry: Entry = {
    ...keysOf(lesson, [own, ...attempts]),
    inputs: distinct(jobs.flatMap(({ inputs }) => project.fingerprints.packages.pack(inputs))),
    untracked: jobs.find(({ untracked }) => untracked)?.untracked,
    runs: jobs.map(({ recording, problems, needs }) => ({ recording, problems, needs })),
  }
  const results = resultsOf(lesson, [own, ...attempts], entry)
  if (!hasErrors(results.diagnostics)) project.cache.write(Cache.nameOf('runs', lesson.file), entry)
  return { ...results, ran: { reason, seconds: jobs.reduce((sum, job) => sum + job.seconds, 0) } }
}

/** `variation` picks other seeds for `rng` and `Math.random`; 0 is the lesson as written. */
export function runProgram(
  project: Project,
  lesson: Lesson,
  program: Program,
  runners: Runners,
  variation = 0,
): Promise<JobResult> {
  const { root, fingerprints } = project
  const { timeout, memory } = lesson.settings
  const job = {
    cells: program.cells.map(sourceOf),
    root,
    file: path.join(root, lesson.file),
    env: fingerprints.env,
    variation,
    timeout,
    memory,
  }
  return runners.pool.run(job, runners)
}

function distinct(inputs: Input[]): Input[] {
  return [...new Map(inputs.map((input) => [input.join(' '), input])).values()]
}

function keysOf({ settings }: Lesson, programs: Program[]): Pick<Entry, 'code' | 'limits'> {
  const sources = programs.map(({ cells, attempt }) => [attempt, cells.map(sourceOf)])
  return { code: digest(JSON.stringify(sources)), limits: `${settings.timeout} ${settings.memory}` }
}

function resultsOf(lesson: Lesson, programs: Program[], { runs, inputs, untracked }: Entry): Results {
  const diagnostics = runs.flatMap((run, index) => diagnose(lesson, programs[index] as Program, run))
  return { recording: (runs[0] as Run).recording, runs, diagnostics, inputs, untracked }
}

function describeChange([kind, name, before]: Input, { file }: Lesson): string {
  if (kind === 'env') return name === '*' ? 'the environment changed' : `$${name} changed`
  if (kind === 'packages') return 'a package changed'
  if (kind === 'process') return `process.${name} changed`
  const folder = `${path.posix.dirname(file)}/`
  return `${name.startsWith(folder) ? name.slice(folder.length) : name} ${before === 'missing' ? 'appeared' : 'changed'}`
}
