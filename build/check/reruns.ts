import type { Settings } from '../executor/inputs.ts'
import type { Run } from '../executor/program.ts'
import type { Lesson } from '../lesson/lesson.ts'
import type { Project } from '../pipeline/project.ts'
import { type Program, programsOf } from '../pipeline/running/programs.ts'
import { diagnose } from '../pipeline/running/run-diagnostics.ts'
import { type ProgramRunners, runProgram } from '../pipeline/running/run-program.ts'
import { temporaryFolder } from '../pipeline/sharing/export-files.ts'
import { importedFiles } from '../pipeline/sharing/import-paths.ts'
import type { Exporter } from '../pipeline/sharing/imports.ts'
import { type OtherLesson, SharedLessons } from '../pipeline/sharing/shared-lessons.ts'
import { UsedLessons } from '../pipeline/sharing/used-lessons.ts'
import type { Results, Runners } from '../pipeline/stages/run.ts'
import { type Diagnostic, hasErrors } from '../shared/diagnostic.ts'

export interface Rerun extends Omit<Run, 'diagnostics'> {
  seed: number
  /** `claim` is the text of a false one. */
  diagnostics: (Diagnostic & { claim?: string })[]
}

interface RerunOptions extends Pick<ProgramRunners, 'onCell'> {
  seed: number
  settings?: Settings
  /** The lesson's own, unless given. */
  program?: Program
  isImported?: boolean
}

/**
 * Runs lessons with other seeds or settings, and stores nothing. A seed holds for the lessons that one imports too,
 * since its luck may be theirs. A setting does not, since a reader gets their published values.
 */
export class Reruns {
  readonly #project: Project
  readonly #runners: Runners
  readonly #written: UsedLessons
  /** By seed and file, those of lessons that others import or quote. */
  readonly #shared = new Map<string, Promise<Rerun>>()
  readonly #seedless = new Set<string>()

  constructor(project: Project, runners: Runners) {
    this.#project = project
    this.#runners = runners
    this.#written = new UsedLessons(project, new SharedLessons(project), runners, 'ignore')
  }

  /** Runs a lesson's own cells with one of the other seeds, or as written with 0. */
  of(lesson: Lesson, seed: number): Promise<Rerun> {
    if (!importedFiles(this.#project).has(lesson.file)) return this.#run(lesson, { seed })
    return this.#runOnce(lesson, seed)
  }

  /** Runs one of a lesson's programs with its own seeds, and with some inputs away from their defaults. */
  withSettings(lesson: Lesson, program: Program, settings: Settings, onCell?: RerunOptions['onCell']): Promise<Rerun> {
    return this.#run(lesson, { seed: 0, settings, program, onCell })
  }

  /** How many reruns of a lesson may be pending. One that acts on the world, as by writing a file, could disturb itself. */
  atOnce(results?: Results): number {
    return results?.untracked ? 1 : this.#runners.pool.size + 1
  }

  /** A lesson as those that quote it see it with a seed. */
  async quoted(file: string, seed: number): Promise<OtherLesson> {
    const other = await this.#written.other(file)
    const { lesson, results, status } = other
    if (seed === 0 || status !== 'ok' || !lesson || !results) return other
    const { recording } = await this.#runOnce(lesson, seed)
    return { ...other, results: { ...results, recording } }
  }

  #runOnce(lesson: Lesson, seed: number): Promise<Rerun> {
    const key = `${seed} ${lesson.file} ${lesson.withSolutions ? 'without solutions' : ''}`
    const rerun = this.#shared.get(key) ?? this.#run(lesson, { seed, isImported: seed > 0 })
    this.#shared.set(key, rerun)
    return rerun
  }

  async #run(lesson: Lesson, options: RerunOptions): Promise<Rerun> {
    const { seed, settings, program = programsOf(lesson)[0] as Program, isImported, onCell } = options
    const stopped = (diagnostics: Diagnostic[]): Rerun => ({ seed, recording: { cells: [] }, diagnostics })
    const { imports, obstacle } = await this.#written.resolveImports(lesson)
    if (typeof obstacle === 'object') return stopped([...this.#written.diagnostics, ...obstacle.diagnostics])
    const written = imports?.exporters ?? []
    const varied = await Promise.all(written.map((exporter) => this.#vary(exporter, seed)))
    const errors = varied.filter((each) => Array.isArray(each)).flat()
    if (errors.length > 0) return stopped(errors)

    const runners = { ...this.#runners, onCell }
    const run = await runProgram(this.#project, lesson, program, runners, {
      variation: seed,
      settings,
      imports: imports?.from(varied as Exporter[]).forJob(program.cells),
      exportTarget: isImported ? { folder: temporaryFolder(), isImported } : undefined,
    })
    const seedless = run.seedless && written.every(({ file }) => this.#seedless.has(file))
    // At other settings a lesson may draw nothing, though it does as written.
    if (seedless && !settings) this.#seedless.add(lesson.file)
    // An attempt's own faults are wanted, and no verdict on its exercise.
    const diagnostics = diagnose(lesson, { cells: program.cells }, run).map((each, at) => ({
      ...each,
      claim: run.diagnostics[at]?.claim,
    }))
    return { ...run, seed, seedless, diagnostics }
  }

  /** What a lesson exports with a seed, or the errors that stop its importers. */
  async #vary(exporter: Exporter, seed: number): Promise<Exporter | Diagnostic[]> {
    const { file } = exporter
    if (seed === 0 || this.#seedless.has(file)) return exporter
    const { lesson } = await this.#written.other(file)
    const { seedless, exports, diagnostics } = await this.of(lesson as Lesson, seed)
    if (seedless) return exporter
    // A lesson with a page has a trial of its own for its claims.
    const counts = !exports || !this.#project.files.includes(file)
    if (!counts || !hasErrors(diagnostics)) return { file, exports: exports ?? {}, folder: temporaryFolder() }
    return diagnostics.map((each) => (each.code === 'false-claim' ? { ...each, code: 'other-seed' } : each))
  }
}
