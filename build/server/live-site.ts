import { availableParallelism } from 'node:os'
import path from 'node:path'
import type { BuiltLesson } from '../pipeline/cache/state.ts'
import { ConfigError } from '../pipeline/config/load.ts'
import { readStyles, type Styles } from '../pipeline/linking/styles.ts'
import { openProject, type Project } from '../pipeline/project.ts'
import { inputsOf } from '../pipeline/scheduler/lesson-inputs.ts'
import type { Outcome } from '../pipeline/scheduler/request.ts'
import { Scheduler } from '../pipeline/scheduler/scheduler.ts'
import { isSkipped } from '../pipeline/sources/find-lessons.ts'
import { link } from '../pipeline/stages/link.ts'
import { renderSite } from '../pipeline/stages/render-site.ts'
import { CommandError } from '../shared/command-error.ts'
import type { Diagnostic } from '../shared/diagnostic.ts'
import { isChanging } from '../shared/inputs.ts'
import { SiteVersion } from './site-version.ts'
import { Watcher } from './watcher.ts'

export interface SiteEvents {
  built(outcome: Outcome): void
  published(siteVersion: SiteVersion): void
  crashed(thrown: unknown): void
}

/** Long enough for an editor to finish a save of several steps. */
const debounceMilliseconds = 5
/** While many lessons are being built, the site is linked at most this often. */
const throttleMilliseconds = 150

/** A site in memory, which follows its project's files. */
export class LiveSite {
  siteVersion = new SiteVersion([], [], [], true)
  readonly #root: string
  readonly #events: SiteEvents
  readonly #scheduler: Scheduler
  readonly #watcher: Watcher
  /** By file, each lesson as it is served. */
  readonly #served = new Map<string, BuiltLesson>()
  /** Lessons whose file was missing once. An editor that saves by renaming takes it away for a moment. */
  readonly #vanished = new WeakSet<BuiltLesson>()
  #project: Project | undefined
  #styles: Styles = { assets: [], inputs: [], diagnostics: [] }
  #projectErrors: Diagnostic[] = []
  #scanning: Promise<void> = Promise.resolve()
  #scanTimer: NodeJS.Timeout | undefined
  #publishTimer: NodeJS.Timeout | undefined

  constructor(root: string, events: SiteEvents) {
    this.#root = root
    this.#events = events
    this.#watcher = new Watcher(root, () => this.#scanSoon())
    // Two runners even on one core, so that an endless loop leaves one for the other lessons.
    this.#scheduler = new Scheduler(root, { watches: true, jobs: Math.max(2, availableParallelism()) })
      .on('inputs', (inputs) => this.#watcher.addInputs(inputs))
      .on('lesson', (outcome) => this.#accept(outcome))
      .on('error', (thrown) => this.#recover(thrown))
    // For a config under any name, right or wrong.
    this.#watcher.add(root, true)
  }

  /** Builds the lessons again, for when the cache that they came from has gone. */
  discardSavedState(): void {
    this.#scheduler.discardSavedState()
    this.#served.clear()
    this.siteVersion = new SiteVersion([], [], [], true)
    this.#scanSoon()
  }

  #scanSoon(): void {
    this.#scanTimer ??= setTimeout(() => {
      this.#scanTimer = undefined
      this.#scanning = this.#scanning.then(() => this.#scan()).catch((thrown) => this.#recover(thrown))
    }, debounceMilliseconds)
  }

  async #scan(): Promise<void> {
    this.#watcher.refresh()
    this.#watcher.addTree(path.join(this.#root, 'lessons'), isSkipped)
    try {
      // Only the first scan reads the last build's state.
      const digests = this.#project?.fingerprints.digests
      const project = await openProject(this.#root, digests && { digests, lessons: {} })
      this.#styles = await readStyles(project)
      this.#project = project
      this.#projectErrors = []
      this.#watcher.addInputs(project.configInputs)
      // What plugins and opaque lessons read is not traced.
      if (project.hasPlugins || this.#scheduler.hasOpaque)
        this.#watcher.addTree(this.#root, (name) => name.startsWith('.') || name === 'node_modules')
      for (const file of project.files) this.#watcher.add(path.join(this.#root, file))
      this.#scheduler.update(project, project.files, { drafts: true })
    } catch (thrown) {
      if (!(thrown instanceof CommandError)) throw thrown
      this.#projectErrors = thrown.diagnostics
      if (thrown instanceof ConfigError) this.#watcher.addInputs(thrown.inputs)
    }
    this.#publishSoon()
  }

  #accept(outcome: Outcome): void {
    const { built, ran } = outcome
    const earlier = this.#served.get(built.file)
    if (!built.digest && earlier?.digest) this.#vanished.add(built)
    // A scan during the task could not judge the inputs that it had yet to report, or took for its own writes.
    const mayBeStale = this.#vanished.has(built) || (ran !== undefined && this.#scheduler.hasOpaque)
    if (mayBeStale || this.#project?.fingerprints.refreshed().firstChanged(inputsOf(built))) this.#scanSoon()
    this.#serve(built)
    this.#events.built(outcome)
    this.#publishSoon()
  }

  /** A broken lesson keeps its last page, so that the author keeps their place. One about to restart keeps its errors. */
  #serve(built: BuiltLesson): BuiltLesson {
    const earlier = this.#served.get(built.file)
    const isInconclusive = this.#vanished.has(built) || built.inputs.some(isChanging)
    const diagnostics = isInconclusive ? (earlier?.diagnostics ?? []) : built.diagnostics
    const served = { ...built, diagnostics, page: built.page ?? earlier?.page }
    this.#served.set(built.file, served)
    return served
  }

  #publishSoon(): void {
    if (this.#scheduler.pending > 0) this.#publishTimer ??= setTimeout(() => this.#publish(), throttleMilliseconds)
    else this.#publish()
  }

  #publish(): void {
    clearTimeout(this.#publishTimer)
    this.#publishTimer = undefined
    try {
      this.siteVersion = this.#link()
      this.#events.published(this.siteVersion)
    } catch (thrown) {
      this.#recover(thrown)
    }
    // So that a process is ready for the next save.
    if (this.#project) this.#scheduler.runners(this.#project).catch(this.#events.crashed)
  }

  /** A file can go between being seen and being read, as when an editor saves by renaming. */
  #recover(thrown: unknown): void {
    if ((thrown as NodeJS.ErrnoException).code === 'ENOENT') this.#scanSoon()
    else this.#events.crashed(thrown)
  }

  #link(): SiteVersion {
    const { outcomes, store, pending } = this.#scheduler
    const files = this.#project?.files ?? []
    const lessons = files.flatMap((file) => {
      const built = outcomes.get(file)?.built
      if (built) return this.#serve(built)
      const served = this.#served.get(file)
      return served ? { ...served, diagnostics: [] } : []
    })
    store.keepOnly(files)
    const output = this.#project && renderSite(link(this.#project, lessons, this.#styles), store)
    this.#watcher.addInputs(output?.inputs ?? [])
    const ofLessons = lessons.flatMap((each) => each.diagnostics)
    const diagnostics = [...this.#projectErrors, ...ofLessons, ...(output?.diagnostics ?? [])]
    return new SiteVersion(output?.site ?? [], lessons, diagnostics, pending > 0 || this.#scanTimer !== undefined)
  }
}
