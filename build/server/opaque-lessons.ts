import { touchedSince } from '../pipeline/opaque-runs.ts'
import type { Project } from '../pipeline/project.ts'
import type { RecentRun } from '../pipeline/stages/run.ts'
import type { WriteLoops } from './write-loops.ts'

/** Follows lessons whose reads cannot be observed. Any file of the project may be one of their inputs. */
export class OpaqueLessons {
  /** For each run, the time of the latest change that has been judged. */
  readonly #judgedUntil = new WeakMap<RecentRun, number>()
  readonly #loops: WriteLoops

  constructor(loops: WriteLoops) {
    this.#loops = loops
  }

  /** Marks those of the finished `runs` that a change has overtaken, and returns their lessons. */
  markOvertaken(project: Project, runs: [lesson: string, run: RecentRun][]): string[] {
    const opaque = runs.flatMap(([lesson, run]) => {
      const [usage] = run.usages
      return usage?.isOpaque ? { lesson, run, since: this.#judgedUntil.get(run) ?? usage.startedAt } : []
    })
    if (opaque.length === 0) return []
    const touched = touchedSince(project, Math.min(...opaque.map(({ since }) => since)))
    const latest = touched.reduce((time, touch) => Math.max(time, touch.time), 0)
    return opaque.flatMap(({ lesson, run, since }) => {
      this.#judgedUntil.set(run, Math.max(since, latest))
      const cause = touched.find(({ file, time }) => time > since && this.#counts(lesson, file))
      if (!cause) return []
      this.#loops.countRestart(lesson, cause.file)
      run.isOvertaken = true
      return lesson
    })
  }

  /** Another lesson's write counts once between the author's edits, or two that write would repeat each other. */
  #counts(lesson: string, file: string): boolean {
    const authors = this.#loops.authorsOf(file)
    return authors.length === 0 || (this.#loops.restartsOf(lesson) === 0 && authors.some((author) => author !== lesson))
  }
}
