import type { Input } from '../executor/host/inputs.ts'
import type { Usage } from '../executor/host/usage.ts'

/** A change this soon after a lesson has written files may still be that lesson's doing. */
const echoMilliseconds = 250
const mostRestarts = 12

/** Tells when lessons that write what they or others read would start each other for ever. */
export class WriteLoops {
  /** The runs that have written files since things were last quiet. */
  readonly #writers = new Set<Usage>()
  readonly #restarts = new Map<string, number>()
  #lastWrite = 0

  noteUse(usage: Usage): void {
    if (!usage.writes) return
    this.#writers.add(usage)
    this.#lastWrite = performance.now()
  }

  /** Counts a restart of a lesson because of `changed`, and returns whether it is one too many. */
  isCaught(file: string, changed: Input): boolean {
    const isLessonsDoing = [...this.#writers].some((usage) => usage.mayHaveChanged(changed))
    const count = isLessonsDoing ? (this.#restarts.get(file) ?? 0) + 1 : 0
    this.#restarts.set(file, count)
    return count > mostRestarts
  }

  forget(file: string): void {
    this.#restarts.delete(file)
  }

  /** To be called while no lesson is being made. */
  forgetIfQuiet(): void {
    if (performance.now() - this.#lastWrite <= echoMilliseconds) return
    this.#writers.clear()
    this.#restarts.clear()
  }
}
