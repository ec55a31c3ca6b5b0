import { EventEmitter, setMaxListeners } from 'node:events'
import { availableParallelism } from 'node:os'
import type { AccessLog } from '../../executor/node/access-log.ts'
import type { Bundler } from '../../executor/node/bundler.ts'
import type { Pool } from '../../executor/node/pool.ts'
import type { Input } from '../../shared/inputs.ts'
import { Cache } from '../cache/cache.ts'
import { OutputStore } from '../cache/output-store.ts'
import type { Project } from '../project.ts'
import { ActiveRuns, Superseded } from '../running/active-runs.ts'
import type { SharedLessons } from '../sharing/shared-lessons.ts'
import type { RecentRun, RecentRuns, Runners } from '../stages/run.ts'
import { Bundlers } from './bundlers.ts'
import { findChange, type Task } from './changes.ts'
import { blankLesson, isUnchanged, savedLesson, settingsKey } from './lesson-inputs.ts'
import { OpaqueRuns } from './opaque-runs.ts'
import type { BuildRequest, Outcome } from './request.ts'
import { keepsChanging, Restarts } from './restarts.ts'
import { takeRuns } from './take-runs.ts'
import { disagree } from './unrepeatable.ts'

interface SchedulerOptions {
  /** The most lessons that run at once. The default is the number of cores. */
  jobs?: number
  /** Set by `dev`, where a change that no lesson made is the author's edit and not a race with the build. */
  watches?: boolean
  /** Set by `build`, which stores rendered pages in the cache. Other commands keep them in memory. */
  savesPages?: boolean
  /** Whether a file of the project is where the command's own output goes. Writing it is no edit. */
  isOwnLog?(file: string): boolean
}

interface SchedulerEvents {
  /** A lesson is known to depend on these, which it may still be running with. */
  inputs: [inputs: Input[]]
  lesson: [outcome: Outcome]
  idle: []
  error: [thrown: unknown]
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
  readonly #active = new ActiveRuns<RecentRun>({
    used: (file, accessLog, inputs) => {
      this.restarts.noteUse(file, accessLog)
      this.emit('inputs', inputs)
    },
    stopped: (file) => this.#current?.request.onRunEnd?.(file),
    ended: (file) => {
      this.#queueUsersOf(file)
      this.#startTasks()
    },
  })
  readonly #opaque: OpaqueRuns
  readonly #bundlers = new Bundlers()
  readonly #jobs: number
  #pool: Promise<Pool> | undefined
  #current: { project: Project; request: BuildRequest; bundler: Bundler; shared?: SharedLessons } | undefined

  constructor(root: string, options: SchedulerOptions = {}) {
    super()
    const { jobs = availableParallelism(), watches = false, savesPages = false } = options
    this.root = root
    this.store = new OutputStore(new Cache(root), savesPages)
    this.#jobs = jobs
    this.restarts = new Restarts(watches)
    this.#opaque = new OpaqueRuns(this.restarts, options.isOwnLog)
  }

  /** How many lessons are queued or under way. */
  get pending(): number {
    return this.#tasks.size + this.#queue.size
  }

  /** Whether a lesson is queued or under way, if only for another's sake. */
  isPending(file: string): boolean {
    return this.#tasks.has(file) || this.#queue.has(file) || this.#active.has(file)
  }

  /** The lessons that a lesson imports or quotes, and is waiting for. */
  waitsFor(file: string): string[] {
    return [...(this.#tasks.get(file)?.others?.awaited ?? [])]
  }

  /** Whether some lesson may have read any file, untraced. */
  get hasOpaque(): boolean {
    return [...this.#recent.values()].some(({ accessLogs }) => accessLogs[0]?.isOpaque)
  }

  /** Queues those of `files` that are new or stale in `project`, and cancels their older tasks. */
  update(project: Project, files: string[], request: BuildRequest = {}): void {
    const isRelisted = this.#current && this.#current.project.files.join() !== project.files.join()
    this.#current = { project, request, bundler: this.#bundlers.for(project, request.cache) }
    const present = new Set(project.files)
    for (const file of [...this.outcomes.keys(), ...this.#tasks.keys(), ...this.#queue]) {
      if (!present.has(file)) this.#forget(file)
    }
    const stale = new Set(
      files.filter((file) => this.#mustStart(project, file, request) || (isRelisted && this.#mayLackLesson(file))),
    )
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
    const onlyUsed = [...this.#recent.keys()].filter((file) => !this.outcomes.has(file) && !this.#tasks.has(file))
    const atRest = [...new Set([...files, ...onlyUsed])].filter((file) => !this.#active.has(file))
    const stale = this.#opaque.markStale(project, this.#recent, atRest)
    for (const file of stale) this.#queueUsersOf(file)
    return stale.length > 0
  }

  /** Cancels every task, and ends the runners. A later task starts new ones. */
  async stop(): Promise<void> {
    for (const file of [...this.#tasks.keys(), ...this.#queue]) this.#forget(file)
    this.#active.cancelAbandoned()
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
  async runners(project: Project, bundler?: Bundler): Promise<Runners> {
    const runners = await this.coldRunners(project, bundler)
    runners.pool.warmUp(project.defaults.memory)
    return runners
  }

  /** The same, but no process starts until a cell must run. */
  async coldRunners(project: Project, bundler = this.#bundlers.for(project, 'ignore')): Promise<Runners> {
    this.#pool ??= import('../../executor/node/pool.ts').then(({ Pool }) => new Pool(this.#jobs, this.retired))
    return { pool: await this.#pool, bundler, recent: this.#recent, active: this.#active }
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

  /** A lesson that appeared just after the project was listed is not found, though its fingerprint says that it exists. */
  #mayLackLesson(file: string): boolean {
    const outcome = this.outcomes.get(file)
    return this.#tasks.has(file) || (outcome !== undefined && !outcome.built.page && !outcome.isGivenUp)
  }

  #mustRestart(project: Project, file: string): boolean {
    const progress = {
      task: this.#tasks.get(file),
      built: this.outcomes.get(file)?.built,
      isQueued: this.#queue.has(file),
    }
    const change = findChange(project, progress, this.#recent, this.restarts)
    return change?.cause === undefined
      ? change !== undefined
      : this.#mayRestart(project, file, change.cause, change.inputs)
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

  #cancel(file: string): void {
    this.#tasks.get(file)?.controller.abort()
    this.#tasks.delete(file)
  }

  #forget(file: string): void {
    this.#cancel(file)
    for (const known of [this.outcomes, this.#queue, this.#recent]) known.delete(file)
    this.#active.cancelAbandoned(file)
  }

  /** A lesson's new results may differ though no input does. So all that was made from its earlier ones is made again. */
  #queueUsersOf(file: string): void {
    for (const [user, { built, isGivenUp }] of this.outcomes) {
      if (!isGivenUp && !this.#tasks.has(user) && (user === file || built.used?.keys[file])) this.#queue.add(user)
    }
    for (const [user, { others }] of this.#tasks) {
      if (!others?.settled.has(file)) continue
      this.#cancel(user)
      this.#queue.add(user)
    }
  }

  #startTasks(): void {
    // Those that wait for a slow lesson must not keep the others from the idle runners.
    let working = [...this.#tasks.values()].filter(({ others }) => !others?.awaited.size).length
    for (const file of this.#queue) {
      if (working++ >= tasksPerRunner * this.#jobs) return
      this.#queue.delete(file)
      void this.#runTask(file)
    }
    if (this.pending === 0) this.#active.cancelAbandoned()
  }

  async #runTask(file: string): Promise<void> {
    const current = this.#current
    if (!current) return
    const { project, request, bundler } = current
    const [digest, key] = [project.fingerprints.of('content', file), settingsKey(project, file)]
    const task: Task = { file, digest, key, accessLogs: new Set(), controller: new AbortController() }
    const { signal } = task.controller
    // Each run that it waits for listens, and it may import or quote any number of lessons.
    setMaxListeners(0, signal)
    this.#tasks.set(file, task)
    try {
      const { cache, onCell, streams } = request
      const waiter = { signal, onCell, streams, onAccessLog: (each: AccessLog) => task.accessLogs.add(each) }
      const runners = cache === 'only' ? undefined : { ...(await this.runners(project, bundler)), ...waiter }
      const { buildLesson, SharedLessons, UsedLessons } = await import('./build-lesson.ts')
      current.shared ??= new SharedLessons(project, request.read)
      const { shared } = current
      const used = new UsedLessons(project, shared, runners, cache)
      used.onWait = (input) => {
        this.emit('inputs', [input])
        if (used.awaited.size === 1) this.#startTasks()
      }
      task.others = used
      const outcome = await buildLesson(file, { project, request, store: this.store, shared, used, runners })
      if (signal.aborted) return
      this.#tasks.delete(file)
      if (project.hasPlugins && this.#current?.project !== project) this.#queue.add(file)
      const unclaimed = [...used.settled.keys()].filter((each) => !this.isPending(each))
      this.#accept({ ...outcome, ...takeRuns(this.#recent, file, unclaimed) })
    } catch (thrown) {
      if (signal.aborted) return
      this.#cancel(file)
      if (thrown instanceof Superseded) this.#queue.add(file)
      else this.emit('error', thrown)
    }
    this.#startTasks()
    if (this.pending === 0) this.emit('idle')
  }

  #accept(outcome: Outcome): void {
    const { file, inputs } = outcome.built
    const earlier = this.outcomes.get(file)
    const ranFirst = outcome.ranFirst ? { ...earlier?.ranFirst, ...outcome.ranFirst } : earlier?.ranFirst
    this.outcomes.set(file, { ...outcome, ran: outcome.ran ?? earlier?.ran, ranFirst })
    for (const [other, { built, isSaved }] of outcome.built.unrepeatable ? this.outcomes : []) {
      if (isSaved && !this.#tasks.has(other) && disagree(built, outcome.built)) this.#queue.add(other)
    }
    this.#active.cancelAbandoned(file)
    this.emit('inputs', inputs)
    this.emit('lesson', outcome)
  }
}
