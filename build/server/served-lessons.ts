import type { Project } from '../pipeline/project.ts'
import type { CellEvent } from '../pipeline/running/run-program.ts'
import type { BuildRequest, Outcome } from '../pipeline/scheduler/request.ts'
import type { Scheduler } from '../pipeline/scheduler/scheduler.ts'
import { type Diagnostic, hasErrors } from '../shared/diagnostic.ts'
import { type Activity, activityOf } from './activity.ts'
import { ServedLesson } from './served-lesson.ts'
import { ServedOutputs } from './served-outputs.ts'
import type { LessonVersion } from './site-version.ts'

/** All lessons as `dev` serves them, with those that have no page and run only for another's sake. */
export class ServedLessons {
  readonly outputs: ServedOutputs
  /** What it needs to hear from the scheduler. */
  readonly listeners: BuildRequest = {
    keepsResults: true,
    streams: true,
    onCell: (event) => this.at(event.lesson.file).noteCell(event),
    onRunEnd: (file) => this.at(file).noteRunEnd(),
  }
  readonly #scheduler: Scheduler
  readonly #lessons = new Map<string, ServedLesson>()

  constructor(root: string, scheduler: Scheduler) {
    this.#scheduler = scheduler
    this.outputs = new ServedOutputs(root, scheduler.store)
  }

  at(file: string): ServedLesson {
    const lesson = this.#lessons.get(file) ?? new ServedLesson(file)
    this.#lessons.set(file, lesson)
    return lesson
  }

  /** The cells that are running. */
  get running(): CellEvent[] {
    return [...this.#lessons.values()].flatMap(({ running }) => running ?? [])
  }

  /** Returns false if the outcome settles nothing. */
  accept({ built, finished }: Outcome): boolean {
    if (built.page) this.outputs.hold(built.page)
    // The scheduler would keep every lesson's syntax tree.
    delete this.#scheduler.outcomes.get(built.file)?.finished
    this.at(built.file).setPending(false)
    return this.at(built.file).accept(built, finished)
  }

  /** Drops the pages that the scheduler no longer has an outcome for. */
  forgetSaved(): void {
    for (const [file, lesson] of this.#lessons) {
      const outcome = this.#scheduler.outcomes.get(file)
      if (!outcome?.built.page) lesson.forgetPage()
    }
  }

  /** Catches up with what the scheduler does not announce. */
  follow({ files }: Project): void {
    const present = new Set(files)
    for (const file of files) this.at(file)
    for (const [file, lesson] of this.#lessons) {
      const built = this.#scheduler.outcomes.get(file)?.built
      const isPending = this.#scheduler.isPending(file)
      if (built) lesson.accept(built)
      lesson.setPending(isPending)
      if (!present.has(file) && !isPending && lesson.viewers === 0) this.#lessons.delete(file)
    }
    this.#scheduler.store.keepOnly(files)
  }

  /** Returns whether any lesson got a new page. */
  async renderInterim(project: Project): Promise<boolean> {
    let isChanged = false
    for (const lesson of project.files.map((file) => this.at(file))) {
      if (!lesson.needsInterim) continue
      const awaited = this.#scheduler.waitsFor(lesson.file)
      const used = [...Object.keys(lesson.built?.used?.keys ?? {}), ...awaited]
      const hasBrokenSource = hasErrors(lesson.built?.used?.diagnostics ?? [])
      const outdated = used.filter(
        (file) => hasBrokenSource || awaited.includes(file) || this.#scheduler.isPending(file),
      )
      isChanged = (await lesson.renderInterim(project, { awaited, outdated }, this.outputs)) || isChanged
    }
    return isChanged
  }

  /** By file, what each slow lesson is doing. */
  activities({ files }: Project): Map<string, Activity> {
    const scheduled = {
      runningCell: (file: string) => this.#lessons.get(file)?.running,
      waitsFor: (file: string) => this.#scheduler.waitsFor(file),
    }
    const shown = files.filter((file) => this.at(file).isSlow && (this.at(file).viewers > 0 || this.at(file).running))
    return new Map(shown.map((file) => [file, activityOf(file, scheduled)]))
  }

  versions(project: Project, typeWarningsOf: (file: string) => Diagnostic[]): LessonVersion[] {
    const activities = this.activities(project)
    return project.files.map((file) => {
      const lesson = this.at(file)
      const { renewed, hasFinished } = lesson
      const isPending = this.#scheduler.isPending(file)
      const [activity, typeWarnings] = [activities.get(file), typeWarningsOf(file)]
      return { built: lesson.asBuilt(project), renewed, hasFinished, isPending, activity, typeWarnings }
    })
  }
}
