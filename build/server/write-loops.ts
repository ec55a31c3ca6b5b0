import type { Usage } from '../executor/host/usage.ts'

/** A change this soon after a lesson has written files may still be that lesson's doing. */
const echoMilliseconds = 250
const mostRestarts = 12

/** Tells when lessons that write what they or others read would start each other for ever. */
export class WriteLoops {
  /** The runs that have written files since things were last quiet, each with its lesson. */
  readonly #writers = new Map<Usage, string>()
  /** By lesson, since the last change that was no lesson's doing. */
  readonly #restarts = new Map<string, number>()
  #lastWrite = 0

  noteUse(lesson: string, usage: Usage): void {
    if (!usage.writes) return
    this.#writers.set(usage, lesson)
    this.#lastWrite = performance.now()
  }

  /** The lessons that may have made the last change to a file. */
  authorsOf(file: string): string[] {
    return [...this.#writers].flatMap(([usage, lesson]) => (usage.mayHaveChanged(file) ? lesson : []))
  }

  /** Counts a restart of a lesson because `file` has changed, and returns whether it is one too many. */
  isCaught(lesson: string, file: string): boolean {
    if (this.authorsOf(file).length === 0) this.noteEdit()
    const count = (this.#restarts.get(lesson) ?? 0) + 1
    this.#restarts.set(lesson, count)
    return count > mostRestarts
  }

  noteEdit(): void {
    this.#restarts.clear()
  }

  /** To be called while no lesson is being made. */
  forgetIfQuiet(): void {
    if (performance.now() - this.#lastWrite <= echoMilliseconds) return
    this.#writers.clear()
    this.#restarts.clear()
  }
}
