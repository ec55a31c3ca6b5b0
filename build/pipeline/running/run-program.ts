import path from 'node:path'
import type { Pool } from '../../executor/node/pool.ts'
import type { Job } from '../../executor/node/protocol.ts'
import type { JobResult, Supervision } from '../../executor/node/supervise.ts'
import type { CellResult } from '../../executor/recording.ts'
import type { Cell, Lesson } from '../../lesson/lesson.ts'
import { hasErrors } from '../../shared/diagnostic.ts'
import { isFileInput } from '../../shared/inputs.ts'
import { installedPackageOf } from '../../shared/packages.ts'
import type { Project } from '../project.ts'
import { realFolderOf } from '../sources/linked-folders.ts'
import { leftoverOf } from './leftovers.ts'
import { type Program, sourceOf } from './programs.ts'

/** A cell has begun or, with `result`, has ended. */
export interface CellEvent {
  lesson: Lesson
  cell: Cell
  /** Set while an exercise is being proved, which repeats the cells above it. */
  attempt?: Program['attempt']
  result?: CellResult
  /** From `performance.now()`, since an event may be told again later. */
  at: number
}

/** Where programs run, and who hears of it. */
export interface ProgramRunners extends Omit<Supervision, 'onCellBegan' | 'onCellEnded' | 'onCachedCell'> {
  pool: Pool
  onCell?(event: CellEvent): void
  /** Whether `onCell` also hears of the ends of the lesson's own cells, which costs a second copy of their results. */
  streams?: boolean
}

export interface RunOptions extends Pick<Job, 'imports' | 'exportTarget' | 'settings'> {
  /** Picks other seeds for `rng` and `Math.random`; 0 is the lesson as written. */
  variation?: number
  /** What to do with cached cells: restore them if possible, run them and store the results, or only run them. */
  cachedCells?: 'use' | 'renew' | 'ignore'
}

/** What the summary says of a run, beside its time. */
export interface RunNotes {
  /** Cells that `cache: true` would spare an author who edits those below. */
  slowCells?: { line: number; seconds: number }[]
  /** How many cached cells were skipped. */
  restored?: number
}

const slowSeconds = 2

export async function runProgram(
  project: Project,
  lesson: Lesson,
  program: Program,
  runners: ProgramRunners,
  { imports, exportTarget, settings, variation = 0, cachedCells: asked = 'ignore' }: RunOptions = {},
): Promise<JobResult & { notes: RunNotes }> {
  const { root, fingerprints, cache } = project
  const { timeout, memory } = lesson.settings
  const { cells } = program
  const attempt = program.attempt ?? (program.isProof ? 'solution' : undefined)
  // What is stored holds for the lesson as written.
  const cachedCells = settings || variation !== 0 ? 'ignore' : asked
  const job = {
    cells: cells.map(sourceOf),
    root,
    lesson: lesson.file,
    file: path.join(realFolderOf(root, lesson.file), path.basename(lesson.file)),
    env: fingerprints.env,
    variation,
    settings,
    imports,
    exportTarget,
    timeout,
    memory,
  }
  const tell = (index: number, result?: CellResult, at = performance.now()): void =>
    runners.onCell?.({ lesson, cell: cells[index] as Cell, attempt, result, at })
  const onCellEnded = runners.streams && !attempt ? tell : undefined
  const starts: number[] = []
  function onCellBegan(index: number, at = performance.now()): void {
    starts.length = index
    starts.push(at)
    tell(index, undefined, at)
  }
  const supervision = { ...runners, onCellBegan, onCellEnded }

  if (cachedCells !== 'ignore' && job.cells.some(({ isCached }) => isCached)) {
    const { runWithCachedCells } = await import('./cached-cells.ts')
    const { restored, ...result } = await runWithCachedCells(
      project,
      job,
      attempt ? 'read' : cachedCells,
      runners.pool,
      supervision,
    )
    return { ...withFiles(result, lesson), notes: { ...slowCellsOf(cells, starts), ...(restored > 0 && { restored }) } }
  }
  leftoverOf(runners.pool, lesson.file)?.cancel()
  const result = await runners.pool.run(job, supervision)
  if (cachedCells !== 'ignore' && !attempt && !hasErrors(result.diagnostics)) cache.remove('cells', lesson.file)
  return { ...withFiles(result, lesson), notes: slowCellsOf(cells, starts) }
}

/** An export must tell the files of withheld solutions from the lesson's own. */
function withFiles(result: JobResult, { withSolutions }: Lesson): JobResult {
  if (!withSolutions) return result
  const names = result.inputs.filter(isFileInput).map(([, name]) => name)
  return { ...result, files: [...new Set(names)].filter((name) => !installedPackageOf(name)) }
}

/** A cell has ended when the next one starts, so the last is never among them. */
function slowCellsOf(cells: Cell[], starts: number[]): RunNotes {
  const slowCells = cells.flatMap(({ options, fence }, index) => {
    const seconds = ((starts[index + 1] ?? 0) - (starts[index] ?? 0)) / 1000
    return seconds > slowSeconds && !options.cache ? [{ line: fence.line, seconds }] : []
  })
  return slowCells.length > 0 ? { slowCells } : {}
}
