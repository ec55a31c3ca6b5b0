import type { AccessLog } from '../../executor/node/access-log.ts'
import { type Diagnostic, error } from '../../shared/diagnostic.ts'

/** Each lesson that writes files adds one to this, since such lessons can form a chain. */
const mostRestarts = 4

/** Tracks which lessons write files, and limits restarts, so that lessons cannot trigger each other for ever. */
export class Restarts {
  /** By lesson, its runs that have written files since the last `reset`. */
  readonly writers = new Map<string, Set<AccessLog>>()
  /** By lesson or file: for each restart, the runs that may have caused it. */
  readonly #causes = new Map<string, AccessLog[][]>()
  /** By opaque lesson: for each repeat, the files that caused it and the lessons that wrote them. */
  readonly #repeats = new Map<string, { files: string[]; writers: string[] }[]>()
  readonly watches: boolean

  constructor(watches: boolean) {
    this.watches = watches
  }

  noteUse(lesson: string, accessLog: AccessLog): void {
    if (accessLog.writes) this.writers.set(lesson, (this.writers.get(lesson) ?? new Set<AccessLog>()).add(accessLog))
  }

  /** The runs that may have made the last change to a file. */
  runsThatWrote(file: string): AccessLog[] {
    return [...this.writers.values()].flatMap((runs) => [...runs].filter((accessLog) => accessLog.mayHaveChanged(file)))
  }

  /** The lessons, other than `lesson`, that may have made the last change to a file. */
  otherWritersOf(file: string, lesson: string): string[] {
    const runs = this.runsThatWrote(file)
    return [...this.writers].flatMap(([other, own]) =>
      other !== lesson && runs.some((run) => own.has(run)) ? other : [],
    )
  }

  /** Counts a restart of `subject` because `file` changed, and says whether it is within the limit. */
  allows(subject: string, file: string): boolean {
    const runs = this.runsThatWrote(file)
    if (runs.length === 0) this.noteEdit()
    const causes = this.#causes.get(subject) ?? []
    // In watch mode a restart follows each write, and one run that writes many times is not a loop.
    const isSameCause =
      this.watches && runs.length > 0 && runs.every((run) => causes.some((earlier) => earlier.includes(run)))
    if (!isSameCause) causes.push(runs)
    this.#causes.set(subject, causes)
    return causes.length <= mostRestarts + this.writers.size
  }

  /** Counts a repeat of an opaque lesson, if other lessons wrote any of `files`, and says whether it is due. */
  allowsRepeat(lesson: string, files: string[]): boolean {
    const repeats = this.#repeats.get(lesson) ?? []
    // A database differs after every run. So a file does not count again if its writer only ran in answer to this lesson.
    const counted = new Set(repeats.flatMap((repeat) => repeat.files))
    // Runs that overlap or follow closely are all taken for writers, so it is an answer only if there was no other.
    const isAnswer = (writer: string): boolean =>
      this.#repeats
        .get(writer)
        ?.at(-1)
        ?.writers.every((other) => other === lesson) ?? false
    const causes = files.filter((file) =>
      this.otherWritersOf(file, lesson).some((writer) => !counted.has(file) || !isAnswer(writer)),
    )
    // No chain of writers needs more repeats than it has lessons.
    if (causes.length === 0 || repeats.length >= this.writers.size) return false
    const writers = causes.flatMap((file) => this.otherWritersOf(file, lesson))
    this.#repeats.set(lesson, [...repeats, { files: causes, writers }])
    return true
  }

  /** In watch mode, an author may save any number of times. */
  noteEdit(): void {
    if (!this.watches) return
    this.#causes.clear()
    this.#repeats.clear()
  }

  /** To be called when every lesson is up to date. */
  reset(): void {
    if (this.watches) this.writers.clear()
    this.noteEdit()
  }
}

export function keepsChanging(file: string, lesson = file): Diagnostic {
  const reader = lesson === file ? '' : ', and this lesson reads it'
  return error(
    'input-keeps-changing',
    { file: lesson },
    `\`${file}\` keeps changing${reader}, so the results cannot be confirmed.`,
    'Wait for whatever writes it to finish, or read a copy. If lessons write it, let only one do so.',
  )
}
