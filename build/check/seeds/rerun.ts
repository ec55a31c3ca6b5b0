import type { Run } from '../../executor/program.ts'
import type { Lesson } from '../../lesson/lesson.ts'
import type { Project } from '../../pipeline/project.ts'
import { type Program, programsOf } from '../../pipeline/running/programs.ts'
import { diagnose } from '../../pipeline/running/run-diagnostics.ts'
import { runProgram } from '../../pipeline/running/run-program.ts'
import type { Runners } from '../../pipeline/stages/run.ts'
import type { Diagnostic } from '../../shared/diagnostic.ts'

export interface Rerun extends Omit<Run, 'diagnostics'> {
  seed: number
  /** `claim` is the text of a false one. */
  diagnostics: (Diagnostic & { claim?: string })[]
}

/** Runs a lesson's own cells with one of the other seeds, or as written with 0. */
export async function rerun(project: Project, lesson: Lesson, runners: Runners, seed: number): Promise<Rerun> {
  const [program] = programsOf(lesson) as [Program]
  const run = await runProgram(project, lesson, program, runners, { variation: seed })
  const diagnostics = diagnose(lesson, program, run).map((each, at) => ({ ...each, claim: run.diagnostics[at]?.claim }))
  return { ...run, seed, diagnostics }
}
