import { availableParallelism } from 'node:os'
import { Bundler } from '../executor/host/bundler.ts'
import type { Input } from '../executor/host/inputs.ts'
import { Pool } from '../executor/host/pool.ts'
import { mayWrite } from '../executor/host/protocol.ts'
import type { Usage } from '../executor/host/supervise.ts'
import { Fingerprints } from '../project/cache/fingerprints.ts'
import type { ProductStore } from '../project/cache/products.ts'
import type { MadeLesson } from '../project/cache/state.ts'
import { isUnchanged, lessonKey } from '../project/lesson-key.ts'
import { makeLesson, type Outcome } from '../project/make-lesson.ts'
import type { Project } from '../project/project.ts'

interface Task {
  file: string
  key: string
  /** One for each of its programs that has used anything. */
  usages: Set<Usage>
  controller: AbortController
}

export interface LessonEvents {
  used(inputs: Input[]): void
  made(outcome: Outcome): void
  crashed(thrown: unknown): void
}

const mostTasksAtOnce = 16
/** A change this soon after a lesson has written files is taken for that lesson's doing. */
const echoMilliseconds = 250

/** Keeps each lesson made. They go their own ways, so a slow one holds up no other, and only a stale run is cancelled. */
export class LiveLessons {
  readonly made = new Map<string, MadeLesson>()
  readonly #tasks = new Map<string, Task>()
  readonly #waiting = new Set<string>()
  // Two even on one core, so that an endless loop leaves the other lessons a runner.
  readonly #pool = new Pool(Math.max(2, availableParallelism()))
  readonly #products: ProductStore
  readonly #events: LessonEvents
  /** The lessons that have written files since things were last quiet. */
  readonly #writers = new Set<string>()
  #lastWrite = 0
  #current: { project: Project; bundler: Bundler } | undefined

  constructor(products: ProductStore, events: LessonEvents) {
    this.#products = products
    this.#events = events
  }

  get isBusy(): boolean {
    return this.#tasks.size + this.#waiting.size > 0
  }

  /** Starts on whatever differs in `project`, and cancels what it has overtaken. */
  update(project: Project): void {
    this.#current = { project, bundler: new Bundler(project.root) }
    const files = new Set(project.files)
    for (const file of [...this.made.keys(), ...this.#waiting]) {
      if (!files.has(file)) for (const known of [this.made, this.#waiting]) known.delete(file)
    }
    for (const task of this.#tasks.values()) if (!files.has(task.file) || isOvertaken(project, task)) this.#cancel(task)
    if (!this.isBusy && performance.now() - this.#lastWrite > echoMilliseconds) this.#writers.clear()
    for (const file of files) {
      const made = this.made.get(file)
      // Two lessons that write what the other reads would start each other for ever.
      if (made && this.#writers.size > 1 && this.#writers.has(file)) made.inputs = settledInputs(project, made)
      if (!this.#tasks.has(file) && !(made && isUnchanged(project, made))) this.#waiting.add(file)
    }
    this.#startWaiting()
  }

  #cancel({ file, controller }: Task): void {
    controller.abort()
    this.#tasks.delete(file)
    this.made.delete(file)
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
    const key = lessonKey(project, project.fingerprints.of('content', file))
    const task: Task = { file, key, usages: new Set(), controller: new AbortController() }
    const { signal } = task.controller
    this.#tasks.set(file, task)
    let watched = 0
    const onUse = (usage: Usage): void => {
      this.#events.used(usage.inputs.slice(task.usages.size === 1 && task.usages.has(usage) ? watched : 0))
      watched = usage.inputs.length
      task.usages.add(usage)
    }
    try {
      const runners = { pool: this.#pool, bundler, signal, onUse }
      // A prose edit should be instant even where the cells run on every build; they have once in this session.
      const keepsUntracked = this.made.has(file)
      const outcome = await makeLesson(project, file, {
        products: this.#products,
        runners,
        drafts: true,
        keepsUntracked,
      })
      if (signal.aborted) return
      const made = { ...outcome.made, key, inputs: settledInputs(project, outcome.made) }
      this.made.set(file, made)
      if (outcome.ran && mayWrite(made.untracked)) {
        this.#writers.add(file)
        this.#lastWrite = performance.now()
      }
      this.#tasks.delete(file)
      // Its results may have come from the cache, and then nothing told a save that they had been overtaken.
      const latest = this.#current?.project ?? project
      if (latest !== project && !mayWrite(made.untracked) && !isUnchanged(latest, made)) this.#waiting.add(file)
      this.#events.made(outcome)
    } catch (thrown) {
      if (signal.aborted) return
      this.#tasks.delete(file)
      throw thrown
    } finally {
      if (!signal.aborted) this.#startWaiting()
    }
  }
}

/** A lesson that writes may be changing its own inputs, which must not start it again and again. */
function isOvertaken(project: Project, { file, key, usages }: Task): boolean {
  const { fingerprints } = project
  if (key !== lessonKey(project, fingerprints.of('content', file))) return true
  return [...usages].some((usage) =>
    fingerprints.firstChanged(mayWrite(usage.untracked) ? usage.inputs.filter(isCode) : usage.inputs),
  )
}

function settledInputs({ root, fingerprints }: Project, made: MadeLesson): Input[] {
  if (!mayWrite(made.untracked)) return made.inputs
  const now = new Fingerprints(root, {}, fingerprints.packages)
  now.env = fingerprints.env
  return made.inputs.map((input) => (isCode(input) ? input : now.input(input[0], input[1])))
}

const isCode = ([, name]: Input): boolean => /\.[cm]?[jt]s$/.test(name)
