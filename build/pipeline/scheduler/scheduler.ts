import { EventEmitter } from 'node:events'
import { availableParallelism } from 'node:os'
import type { AccessLog } from '../../executor/node/access-log.ts'
import { Bundler } from '../../executor/node/bundler.ts'
import type { Pool } from '../../executor/node/pool.ts'
import type { Input } from '../../shared/inputs.ts'
import { Cache } from '../cache/cache.ts'
import { OutputStore } from '../cache/output-store.ts'
import type { BuiltLesson } from '../cache/state.ts'
import type { Project } from '../project.ts'
import type { RecentRuns, Runners } from '../stages/run.ts'
import { blankLesson, isUnchanged, savedLesson, settingsKey } from './lesson-inputs.ts'
import { OpaqueRuns } from './opaque-runs.ts'
import type { BuildRequest, Outcome } from './request.ts'
import { keepsChanging, Restarts } from './restarts.ts'

interface SchedulerOptions {
  /** The most lessons that run at once. The default is the number of cores. */
  jobs?: number
  /** Set by `dev`, where a change that no lesson made is the author's edit and not a race with the build. */
  watches?: boolean
  /** Set by `build`, which stores rendered pages in the cache. Other commands keep them in memory. */
  savesPages?: boolean
}

interface SchedulerEvents {
  /** A lesson is known to depend on these, which it may still be running with. */
  inputs: [inputs: Input[]]
  lesson: [outcome: Outcome]
  idle: []
  error: [thrown: unknown]
}

/** A lesson on its way through the stages. */
interface Task extends Pick<BuiltLesson, 'digest' | 'key'> {
  /** One for each of its programs that has read or written anything. */
  accessLogs: Set<AccessLog>
  controller: AbortController
}

/** Enough to keep the runners fed, and few enough that the syntax trees of waiting lessons take little memory. */
const tasksPerRunner = 8

/**
 * Decides which lessons go through the stages, and when. Each lesson is a task of its own, so a slow one holds up no
 * other, and only a stale one is cancelled. `dev` calls `update` on every change; other commands use a `Batch`.
 */
export class Scheduler extends EventEmitter<SchedulerEvents> {
  /** By file. An outcome stays, with its diagnostics, until the lesson has a newer one. */
  readonly outcomes = new Map<string, Outcome>()
  /** By lesson, why the process that ran it could not be reused. */
  readonly retired = new Map<string, string>()
  readonly store: OutputStore
  protected readonly root: string
  protected readonly restarts: Restarts
  protected usesSavedState = true
  readonly #tasks = new Map<string, Task>()
  #queue = new Set<string>()
  readonly #recent: RecentRuns = new Map()
  readonly #opaque: OpaqueRuns
  readonly #jobs: number
  #pool: Promise<Pool> | undefined
  #current: { project: Project; request: BuildRequest; bundler: Bundler } | undefined

  constructor(root: string, options: SchedulerOptions = {}) {
    super()
    const { jobs = availableParallelism(), watches = false, savesPages = false } = options
    this.root = root
    this.store = new OutputStore(new Cache(root), savesPages)
    this.#jobs = jobs
    this.restarts = new Restarts(watches)
    this.#opaque = new OpaqueRuns(this.restarts)
  }

  /** How many lessons are queued or under way. */
  get pending(): number {
    return this.#tasks.size + this.#queue.size
  }

  /** Whether some lesson may have read any file, untraced. */
  get hasOpaque(): boolean {
    return [...this.#recent.values()].some(({ accessLogs }) => accessLogs[0]?.isOpaque)
  }

  /** Queues those of `files` that are new or stale in `project`, and cancels their older tasks. */
  update(project: Project, files: string[], request: BuildRequest = {}): void {
    this.#current = { project, request, bundler: new Bundler(project.root) }
    const present = new Set(project.files)
    for (const file of [...this.outcomes.keys(), ...this.#tasks.keys(), ...this.#queue]) {
      if (!present.has(file)) this.#forget(file)
    }
    const stale = new Set(files.filter((file) => this.#mustStart(project, file, request)))
    for (const file of stale) this.#cancel(file)
    const atRest = files.filter((file) => !this.#tasks.has(file))
    this.queueStaleOpaque(project, atRest)
    if (this.pending + stale.size === 0) this.restarts.reset()
    // What plugins read is not traced, so every other page is rendered again too, at the back of the queue.
    const rendered = project.hasPlugins ? atRest.filter((file) => !this.outcomes.get(file)?.isGivenUp) : []
    this.#queue = new Set([...stale, ...this.#queue, ...rendered])
    this.#startTasks()
  }

  /** Queues those of `files` that are opaque and may have read a file that has changed since. Returns whether any did. */
  protected queueStaleOpaque(project: Project, files: string[]): boolean {
    const stale = this.#opaque.markStale(project, this.#recent, files)
    for (const file of stale) this.#queue.add(file)
    return stale.length > 0
  }

  /** Cancels every task, and ends the runners. A later task starts new ones. */
  async stop(): Promise<void> {
    for (const file of [...this.#tasks.keys(), ...this.#queue]) this.#forget(file)
    const pool = await this.#pool
    this.#pool = undefined
    pool?.close()
  }

  /** For when the cache has lost files that the last build's state refers to. */
  discardSavedState(): void {
    this.usesSavedState = false
    for (const [file, { isSaved }] of this.outcomes) if (isSaved) this.outcomes.delete(file)
  }

  /** Where cells run, with a process starting up. A build in which nothing has changed never loads this code. */
  async runners(project: Project, bundler = new Bundler(project.root)): Promise<Runners> {
    this.#pool ??= import('../../executor/node/pool.ts').then(({ Pool }) => new Pool(this.#jobs, this.retired))
    const pool = await this.#pool
    pool.warmUp(project.defaults.memory)
    return { pool, bundler, recent: this.#recent }
  }

  #mustStart(project: Project, file: string, request: BuildRequest): boolean {
    if (this.outcomes.has(file) || this.#tasks.has(file)) return this.#mustRestart(project, file)
    const built = this.usesSavedState ? savedLesson(project, file, request) : undefined
    if (!built) return true
    // Even a stale one, so that `dev` has a page to show meanwhile.
    this.outcomes.set(file, { built, isSaved: true })
    this.emit('inputs', built.inputs)
    return !isUnchanged(project, built)
  }

  #mustRestart(project: Project, file: string): boolean {
    const { fingerprints } = project
    const [task, built] = [this.#tasks.get(file), this.outcomes.get(file)?.built]
    const basis = task ?? built
    if (!basis?.digest) return true
    const isEdited = basis.digest !== fingerprints.of('content', file)
    if (isEdited || basis.key !== settingsKey(project, file)) {
      // Saving a lesson that failed runs it again, since the cause may lie in what cannot be tracked.
      if (!built?.page) this.#recent.delete(file)
      this.restarts.noteEdit()
      return !isEdited || this.#mayRestart(project, file, file, [])
    }
    if (this.#queue.has(file)) return false
    if (!task && built?.scratch) this.#acceptScratchFiles(project, built)
    const inputs = task ? [...task.accessLogs].flatMap(({ foreign }) => foreign) : (built?.inputs ?? [])
    const changed = fingerprints.firstChangedFile(inputs)
    return changed !== undefined && this.#mayRestart(project, file, changed, inputs)
  }

  /** Past the limit on restarts, the lesson fails instead. */
  #mayRestart(project: Project, file: string, cause: string, inputs: Input[]): boolean {
    if (this.restarts.allows(file, cause)) return true
    const { fingerprints } = project
    this.#cancel(file)
    const earlier = this.outcomes.get(file)
    const built = blankLesson(project, file, fingerprints.of('content', file), earlier?.built.draft)
    built.inputs = inputs.map(([kind, name]) => fingerprints.input(kind, name))
    built.diagnostics = [keepsChanging(cause, file)]
    this.outcomes.set(file, { built, ran: earlier?.ran, isGivenUp: true })
    return false
  }

  /** What other lessons have done to a lesson's scratch files does not make it stale. The author's edits still do. */
  #acceptScratchFiles({ fingerprints }: Project, built: BuiltLesson): void {
    const accepted = new Set(built.scratch?.filter((name) => this.restarts.otherWritersOf(name, built.file).length > 0))
    for (const holder of [built, this.#recent.get(built.file) ?? built]) {
      holder.inputs = holder.inputs.map((each) => (accepted.has(each[1]) ? fingerprints.input(each[0], each[1]) : each))
    }
  }

  #cancel(file: string): void {
    this.#tasks.get(file)?.controller.abort()
    this.#tasks.delete(file)
  }

  #forget(file: string): void {
    this.#cancel(file)
    for (const known of [this.outcomes, this.#queue, this.#recent]) known.delete(file)
  }

  #startTasks(): void {
    for (const file of this.#queue) {
      if (this.#tasks.size >= tasksPerRunner * this.#jobs) return
      this.#queue.delete(file)
      void this.#runTask(file)
    }
  }

  async #runTask(file: string): Promise<void> {
    if (!this.#current) return
    const { project, request, bundler } = this.#current
    const [digest, key] = [project.fingerprints.of('content', file), settingsKey(project, file)]
    const task: Task = { digest, key, accessLogs: new Set(), controller: new AbortController() }
    const { signal } = task.controller
    this.#tasks.set(file, task)
    const onUse = (accessLog: AccessLog, inputs: Input[]): void => {
      task.accessLogs.add(accessLog)
      this.restarts.noteUse(file, accessLog)
      this.emit('inputs', inputs)
    }
    try {
      const { cache, onCell, streams } = request
      const runners =
        cache === 'only' ? undefined : { ...(await this.runners(project, bundler)), signal, onUse, onCell, streams }
      const { buildLesson } = await import('./build-lesson.ts')
      const outcome = await buildLesson(project, file, request, this.store, runners)
      if (signal.aborted) return
      this.#tasks.delete(file)
      this.outcomes.set(file, { ...outcome, ran: outcome.ran ?? this.outcomes.get(file)?.ran })
      if (project.hasPlugins && this.#current.project !== project) this.#queue.add(file)
      this.emit('inputs', outcome.built.inputs)
      this.emit('lesson', outcome)
    } catch (thrown) {
      if (signal.aborted) return
      this.#tasks.delete(file)
      this.emit('error', thrown)
    }
    this.#startTasks()
    if (this.pending === 0) this.emit('idle')
  }
}
