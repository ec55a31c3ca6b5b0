import path from 'node:path'
import type { Pool } from '../../executor/node/pool.ts'
import type { JobResult, Supervision } from '../../executor/node/supervise.ts'
import type { CellResult } from '../../executor/recording.ts'
import type { Cell, Lesson } from '../../lesson/lesson.ts'
import type { Project } from '../project.ts'
import { realFolderOf } from '../sources/linked-folders.ts'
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
export interface ProgramRunners extends Omit<Supervision, 'onCellBegan' | 'onCellEnded'> {
  pool: Pool
  onCell?(event: CellEvent): void
  /** Whether `onCell` also hears of the ends of the lesson's own cells, which costs a second copy of their results. */
  streams?: boolean
}

export interface RunOptions {
  /** Picks other seeds for `rng` and `Math.random`; 0 is the lesson as written. */
  variation?: number
  /** What to do with cached cells: restore them if possible, run them and store the results, or only run them. */
  cachedCells?: 'use' | 'renew' | 'ignore'
}

export function runProgram(
  project: Project,
  lesson: Lesson,
  program: Program,
  runners: ProgramRunners,
  { variation = 0 }: RunOptions = {},
): Promise<JobResult> {
  const { root, fingerprints } = project
  const { timeout, memory } = lesson.settings
  const { cells, attempt } = program
  const job = {
    cells: cells.map(sourceOf),
    root,
    lesson: lesson.file,
    file: path.join(realFolderOf(root, lesson.file), path.basename(lesson.file)),
    env: fingerprints.env,
    variation,
    timeout,
    memory,
  }
  const tell = (index: number, result?: CellResult): void =>
    runners.onCell?.({ lesson, cell: cells[index] as Cell, attempt, result, at: performance.now() })
  const onCellEnded = runners.streams && !attempt ? tell : undefined
  return runners.pool.run(job, { ...runners, onCellBegan: tell, onCellEnded })
}
