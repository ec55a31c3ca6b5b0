import type { Usage } from '../executor/node/usage.ts'

const mostRestarts = 12

/** Tells when lessons that write what they or others read would start each other for ever. */
export class WriteLoops {
  /** The runs that have written files since things were last quiet, each with its lesson. */
  readonly #writers = new Map<Usage, string>()
  /** By lesson, since the last change that was no lesson's doing. */
  readonly #restarts = new Map<string, number>()

  noteUse(lesson: string, usage: Usage): void {
    if (usage.writes) this.#writers.set(usage, lesson)
  }

  /** The lessons that may have made the last change to a file. */
  authorsOf(file: string): string[] {
    return [...this.#writers].flatMap(([usage, lesson]) => (usage.mayHaveChanged(file) ? lesson : []))
  }

  /** Counts a restart of a lesson because `file` has changed. */
  countRestart(lesson: string, file: string): void {
    if (this.authorsOf(file).length === 0) this.noteEdit()
    this.#restarts.set(lesson, this.restartsOf(lesson) + 1)
  }

  restartsOf(lesson: string): number {
    return this.#restarts.get(lesson) ?? 0
  }

  isCaught(lesson: string): boolean {
    return this.restartsOf(lesson) > mostRestarts
  }

  noteEdit(): void {
    this.#restarts.clear()
  }

  /** To be called when no lesson is being made, and every change so far has been judged. */
  forget(): void {
    this.#writers.clear()
    this.#restarts.clear()
  }
}
