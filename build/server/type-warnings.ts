import { notYetReported } from '../check/types/not-yet-reported.ts'
import { asWritten } from '../lesson/homework/solutions.ts'
import type { Lesson } from '../lesson/lesson.ts'
import type { Project } from '../pipeline/project.ts'
import { diagnosticsOf } from '../pipeline/scheduler/lesson-inputs.ts'
import { type Diagnostic, hasErrors } from '../shared/diagnostic.ts'
import type { ServedLessons } from './served-lessons.ts'

/** A check waits for this long a pause, so that it takes no time from a save's own page. */
const pauseMilliseconds = 300

/** Checks lessons' types in the background, one check at a time. */
export class TypeWarnings {
  /** By lesson. An entry stays until a later check has ended. */
  readonly #found = new Map<string, Diagnostic[]>()
  readonly #lessons: ServedLessons
  readonly #onChange: () => void
  readonly #onCrash: (thrown: unknown) => void
  readonly #due = new Set<string>()
  #project: Project | undefined
  #timer: NodeJS.Timeout | undefined
  #checking: Promise<void> = Promise.resolve()

  constructor(lessons: ServedLessons, onChange: () => void, onCrash: (thrown: unknown) => void) {
    this.#lessons = lessons
    this.#onChange = onChange
    this.#onCrash = onCrash
  }

  of(file: string): Diagnostic[] {
    const found = this.#found.get(file)
    const { built } = this.#lessons.at(file)
    const reported = found && built ? diagnosticsOf([built]) : []
    return found ? notYetReported({ syntax: [], types: found }, reported) : []
  }

  /** With no `files`, it only postpones what is due. */
  checkSoon(project: Project, files: string[] = []): void {
    this.#project = project
    for (const file of files) {
      this.#due.add(file)
      // One that an error has hidden must not appear just as both are mended.
      if (this.#found.has(file)) this.#found.set(file, this.of(file))
    }
    clearTimeout(this.#timer)
    if (this.#due.size === 0) return
    this.#timer = setTimeout(() => {
      this.#checking = this.#checking.then(() => this.#checkNext(this.#project ?? project)).catch(this.#onCrash)
    }, pauseMilliseconds)
  }

  /** An open page comes first and alone, so that an error in a helper is surely its own. */
  async #checkNext(project: Project): Promise<void> {
    const viewed = [...this.#due].find((file) => this.#lessons.at(file).viewers > 0)
    const files = viewed ? [viewed] : [...this.#due]
    for (const file of files) this.#due.delete(file)
    const errors = await typeErrorsOf(project, files)
    const warnings = errors.map((each): Diagnostic => ({ ...each, severity: 'warning' }))
    const before = JSON.stringify([...this.#found])
    // A lesson that is due again has changed since it was read.
    for (const file of files.filter((each) => !this.#due.has(each))) {
      const own = new Set([file, ...(this.#lessons.at(file).built?.inputs.map(([, name]) => name) ?? [])])
      const found = warnings.filter(({ place }) => files.length === 1 || own.has(place?.file ?? ''))
      if (found.length > 0) this.#found.set(file, found)
      else this.#found.delete(file)
    }
    if (JSON.stringify([...this.#found]) !== before) this.#onChange()
    this.checkSoon(this.#project ?? project)
  }
}

/** Syntax errors are left to the run, which reports them first. */
async function typeErrorsOf(project: Project, files: string[]): Promise<Diagnostic[]> {
  const { readLesson } = await import('../pipeline/stages/read.ts')
  const { yieldToEventLoop } = await import('../executor/node/event-loop.ts')
  const lessons: Lesson[] = []
  for (const file of files) {
    await yieldToEventLoop()
    const { lesson, diagnostics } = await readLesson(project, file)
    if (lesson && asWritten(lesson).cells.length > 0 && !hasErrors(diagnostics)) lessons.push(asWritten(lesson))
  }
  if (lessons.length === 0) return []
  const { checkTypes } = await import('../check/types/check-types.ts')
  const { withImported } = await import('../check/types/with-imported.ts')
  return (await checkTypes(project.root, await withImported(project, lessons))).types
}
