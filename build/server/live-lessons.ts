import { availableParallelism } from 'node:os'
import { Bundler } from '../executor/node/bundler.ts'
import { Pool } from '../executor/node/pool.ts'
import type { Usage } from '../executor/node/usage.ts'
import type { ProductStore } from '../pipeline/cache/products.ts'
import type { MadeLesson } from '../pipeline/cache/state.ts'
import { keepsChanging } from '../pipeline/confirm.ts'
import { inputsOf, settingsKey } from '../pipeline/lesson-key.ts'
import { makeLesson, type Outcome } from '../pipeline/make-lesson.ts'
import type { Project } from '../pipeline/project.ts'
import type { RecentRuns } from '../pipeline/stages/run.ts'
import { type Input, isChanging } from '../shared/inputs.ts'
import { OpaqueLessons } from './opaque-lessons.ts'
import { WriteLoops } from './write-loops.ts'

interface Task {
  /** The project as it was when the task began. */
  project: Project
  /** The digest of the lesson's file then. */
  digest: string
  /** One for each of its programs that has used anything. */
  usages: Set<Usage>
  controller: AbortController
}

export interface LessonEvents {
  used(inputs: Input[]): void
  made(outcome: Outcome): void
  /** A lesson was made from files that may have changed since the last `update`. */
  overtaken(): void
  crashed(thrown: unknown): void
}

const mostTasksAtOnce = 16

/** Keeps each lesson made. They go their own ways, so a slow one holds up no other, and only a stale run is cancelled. */
export class LiveLessons {
  /** A lesson stays here, with its faults, until it has been made again. */
  readonly made = new Map<string, MadeLesson>()
  readonly #tasks = new Map<string, Task>()
  #waiting = new Set<string>()
  // Two even on one core, so that an endless loop leaves the other lessons a runner.
  readonly #pool = new Pool(Math.max(2, availableParallelism()))
  readonly #recent: RecentRuns = new Map()
  readonly #loops = new WriteLoops()
  readonly #opaque = new OpaqueLessons(this.#loops)
  readonly #products: ProductStore
  readonly #events: LessonEvents
  #current: { project: Project; bundler: Bundler } | undefined

  constructor(products: ProductStore, events: LessonEvents) {
    this.#products = products
    this.#events = events
  }

  get isBusy(): boolean {
    return this.#tasks.size + this.#waiting.size > 0
  }

  /** Whether some lesson may have read any file, unobserved. */
  get hasOpaque(): boolean {
    return [...this.#recent.values()].some(({ usages }) => usages[0]?.isOpaque)
  }

  /** Starts on whatever differs in `project`, and cancels what it has overtaken. */
  update(project: Project): void {
    this.#current = { project, bundler: new Bundler(project.root) }
    const files = new Set(project.files)
    for (const known of [this.made, this.#waiting, this.#recent, this.#tasks]) {
      for (const file of known.keys()) if (!files.has(file)) this.#forget(file)
    }
    const changed = new Set(project.files.filter((file) => this.#mustRestart(project, file)))
    for (const file of changed) this.#cancel(file)
    const isAtRest = (file: string): boolean => !this.#tasks.has(file) && !this.#waiting.has(file) && !changed.has(file)
    const overtaken = this.#opaque.markOvertaken(
      project,
      [...this.#recent].filter(([file]) => isAtRest(file)),
    )
    if (!this.isBusy && changed.size + overtaken.length === 0) this.#loops.forget()
    // What plugins read is not known, so the other pages follow behind.
    const suspect = project.hasPlugins ? project.files.filter((file) => !this.#tasks.has(file)) : []
    this.#waiting = new Set([...changed, ...this.#waiting, ...overtaken, ...suspect])
    this.#startWaiting()
  }

  #mustRestart(project: Project, file: string): boolean {
    const { fingerprints } = project
    const [task, made] = [this.#tasks.get(file), this.made.get(file)]
    if (!task && !made) return true
    const digest = task?.digest ?? made?.digest
    const key = task ? settingsKey(task.project, file) : made?.key
    if (digest !== fingerprints.of('content', file) || key !== settingsKey(project, file)) {
      // Saving a lesson that failed tries it again, since the cause may lie in what cannot be tracked.
      if (!made?.page) this.#recent.delete(file)
      if (digest) this.#loops.noteEdit()
      return true
    }
    if (this.#waiting.has(file)) return false
    if (!task && made?.scratch) this.#letScratchBe(project, made)
    const inputs = task ? [...task.usages].flatMap(({ foreign }) => foreign) : (made?.inputs ?? [])
    const changed = fingerprints.firstChanged(inputs)
    if (!changed) return false
    this.#loops.countRestart(file, changed[1])
    if (!this.#loops.isCaught(file)) return true
    this.#cancel(file)
    this.made.set(file, {
      ...{ file, digest, key, draft: made?.draft ?? false },
      inputs: inputs.map(([kind, name]) => fingerprints.input(kind, name)),
      diagnostics: [keepsChanging({ file: changed[1], user: file })],
    })
    return false
  }

  /** Takes what other lessons have done to a lesson's scratch files as seen. The author's edits to them still count. */
  #letScratchBe({ fingerprints }: Project, made: MadeLesson): void {
    const isOthersDoing = (name: string): boolean => this.#loops.authorsOf(name).some((author) => author !== made.file)
    const ignored = new Set(made.scratch?.filter(isOthersDoing))
    made.inputs = made.inputs.map((input) => (ignored.has(input[1]) ? fingerprints.input(input[0], input[1]) : input))
  }

  #cancel(file: string): void {
    this.#tasks.get(file)?.controller.abort()
    this.#tasks.delete(file)
  }

  #forget(file: string): void {
    this.#cancel(file)
    for (const known of [this.made, this.#waiting, this.#recent]) known.delete(file)
  }

  #startWaiting(): void {
    if (!this.#current) return
    const { project, bundler } = this.#current
    this.#pool.warmUp(project.defaults.memory)
    for (const file of this.#waiting) {
      if (this.#tasks.size >= mostTasksAtOnce) return
      this.#waiting.delete(file)
      this.#run(project, bundler, file).catch(this.#events.crashed)
    }
  }

  async #run(project: Project, bundler: Bundler, file: string): Promise<void> {
    const digest = project.fingerprints.of('content', file)
    const task: Task = { project, digest, usages: new Set(), controller: new AbortController() }
    const { signal } = task.controller
    this.#tasks.set(file, task)
    const onUse = (usage: Usage, inputs: Input[]): void => {
      task.usages.add(usage)
      this.#loops.noteUse(file, usage)
      this.#events.used(inputs)
    }
    try {
      const runners = { pool: this.#pool, bundler, signal, onUse }
      const options = { products: this.#products, runners, drafts: true, recent: this.#recent }
      const outcome = await makeLesson(project, file, options)
      if (signal.aborted) return
      this.#tasks.delete(file)
      this.#accept(project, outcome)
    } catch (thrown) {
      if (signal.aborted) return
      this.#tasks.delete(file)
      throw thrown
    } finally {
      if (!signal.aborted) this.#startWaiting()
    }
  }

  #accept(project: Project, outcome: Outcome): void {
    const { made } = outcome
    const earlier = this.made.get(made.file)
    // An editor that saves by renaming takes the file away for a moment, so a second failure to read it is awaited.
    const hasVanished = made.digest === '' && Boolean(earlier?.digest)
    const isInconclusive = hasVanished || made.inputs.some(isChanging)
    this.made.set(made.file, isInconclusive ? { ...made, diagnostics: earlier?.diagnostics ?? [] } : made)
    if (project.hasPlugins && this.#current?.project !== project) this.#waiting.add(made.file)
    // An update during the task could not judge the inputs that it had yet to report, or took for its own writes.
    const isOpaque = outcome.ran !== undefined && this.#recent.get(made.file)?.usages[0]?.isOpaque
    if (isInconclusive || isOpaque || project.fingerprints.afresh().firstChanged(inputsOf(made)))
      this.#events.overtaken()
    this.#events.made(outcome)
  }
}
