import type { Run } from '../../executor/program.ts'
import type { Lesson } from '../../lesson/lesson.ts'
import { type Program, programsOf } from '../../pipeline/programs.ts'
import type { Project } from '../../pipeline/project.ts'
import { diagnose } from '../../pipeline/run-diagnostics.ts'
import { type Runners, runProgram } from '../../pipeline/stages/run.ts'
import type { Diagnostic } from '../../shared/diagnostic.ts'

export interface Rerun extends Run {
  seed: number
  /** One for each of `problems`. */
  diagnostics: Diagnostic[]
}

/** Runs a lesson's own cells with one of the other seeds, or as written with 0. */
export async function rerun(project: Project, lesson: Lesson, runners: Runners, seed: number): Promise<Rerun> {
  const [program] = programsOf(lesson) as [Program]
  const run = await runProgram(project, lesson, program, runners, seed)
  return { ...run, seed, diagnostics: diagnose(lesson, program, run) }
}
