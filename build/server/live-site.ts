import { availableParallelism } from 'node:os'
import path from 'node:path'
import { ConfigError } from '../pipeline/config/load.ts'
import { readStyles, type Styles } from '../pipeline/linking/styles.ts'
import { openProject, type Project } from '../pipeline/project.ts'
import type { CellEvent } from '../pipeline/running/run-program.ts'
import { inputsOf, isUnchanged } from '../pipeline/scheduler/lesson-inputs.ts'
import { isNeverInput } from '../pipeline/scheduler/opaque-runs.ts'
import type { BuildRequest, Outcome } from '../pipeline/scheduler/request.ts'
import { Scheduler } from '../pipeline/scheduler/scheduler.ts'
import { isSkipped } from '../pipeline/sources/find-lessons.ts'
import { CommandError } from '../shared/command-error.ts'
import type { Diagnostic } from '../shared/diagnostic.ts'
import { withVersionedUrls } from './fresh-styles.ts'
import { linkSite } from './link-site.ts'
import { ServedLessons } from './served-lessons.ts'
import { SiteVersion } from './site-version.ts'
import { SpareRunner } from './spare-runner.ts'
import { TypeWarnings } from './type-warnings.ts'
import { Watcher } from './watcher.ts'

export interface SiteEvents {
  built(outcome: Outcome): void
  /** Hears which cells are running, several times a second while any lesson is under way, and once afterwards. */
  running(cells: CellEvent[]): void
  published(siteVersion: SiteVersion): void
  crashed(thrown: unknown): void
  /** Whether a file, given absolutely, is where the command's own output goes. */
  isOwnLog(file: string): boolean
}

/** Long enough for an editor to finish a save of several steps. */
const debounceMilliseconds = 5
/** While lessons are under way, their progress is shown this often. An open page's final version does not wait for it. */
const throttleMilliseconds = 100

/** A site in memory, which follows its project's files. */
export class LiveSite {
  siteVersion = new SiteVersion()
  readonly #root: string
  readonly #events: SiteEvents
  readonly #scheduler: Scheduler
  readonly #watcher: Watcher
  readonly #lessons: ServedLessons
  readonly #types: TypeWarnings
  readonly #spare: SpareRunner
  readonly #request: BuildRequest
  #project: Project | undefined
  #styles: Styles = { assets: [], inputs: [], diagnostics: [] }
  #projectErrors: Diagnostic[] = []
  #scanning: Promise<void> = Promise.resolve()
  #scanTimer: NodeJS.Timeout | undefined
  #publishTimer: NodeJS.Timeout | undefined
  #publishing: Promise<void> = Promise.resolve()
  /** What the slow lessons were doing when the site was last linked. Unset if anything else has changed since. */
  #published: string | undefined

  constructor(root: string, events: SiteEvents) {
    this.#root = root
    this.#events = events
    this.#watcher = new Watcher(root, () => this.#scanSoon())
    // Two runners even on one core, so that an endless loop leaves one for the other lessons.
    const jobs = Math.max(2, availableParallelism())
    const isOwnLog = (file: string): boolean => events.isOwnLog(path.join(root, file))
    this.#scheduler = new Scheduler(root, { watches: true, jobs, isOwnLog })
      .on('inputs', (inputs) => this.#watcher.addInputs(inputs))
      .on('lesson', (outcome) => this.#accept(outcome))
      .on('error', (thrown) => this.#recover(thrown))
    this.#lessons = new ServedLessons(root, this.#scheduler)
    const onCell = (event: CellEvent): void => this.#lessons.at(event.lesson.file).noteCell(event)
    const onRunEnd = (file: string): void => this.#lessons.at(file).noteRunEnd()
    this.#request = { drafts: true, keepsResults: true, streams: true, onCell, onRunEnd }
    this.#types = new TypeWarnings(this.#lessons, () => this.#publish(true), events.crashed)
    this.#spare = new SpareRunner(this.#scheduler, (thrown) => this.#recover(thrown))
    // For a config under any name, right or wrong.
    this.#watcher.add(root, true)
  }

  /** Notes that a lesson's page is open, until `closed`. Only such a page follows a run cell by cell. */
  view(file: string, closed: Promise<unknown>): void {
    const lesson = this.#lessons.at(file)
    void closed.finally(() => lesson.viewers--)
    if (lesson.viewers++ > 0 || !this.#project) return
    const project = this.#project
    this.#types.checkSoon(project, [file])
    if (lesson.needsInterim) this.#publish(false)
    // After the page has been sent. It also loads the parser before the first save.
    else setTimeout(() => lesson.recall(project).catch((thrown) => this.#recover(thrown)), throttleMilliseconds)
  }

  /** Builds the lessons again, for when the cache that they came from has gone. */
  discardSavedState(): void {
    this.#scheduler.discardSavedState()
    this.#lessons.forgetSaved()
    this.siteVersion = new SiteVersion()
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
      this.#styles = withVersionedUrls(await readStyles(project), project)
      if (!this.#project) this.#spare.prepareSoon(project)
      this.#project = project
      this.#projectErrors = []
      this.#watcher.addInputs(project.configInputs)
      // What plugins and opaque lessons read is not traced.
      if (project.hasPlugins || this.#scheduler.hasOpaque) this.#watcher.addTree(this.#root, isNeverInput)
      for (const file of project.files) this.#watcher.add(path.join(this.#root, file))
      this.#scheduler.update(project, project.files, this.#request)
      this.#lessons.follow(project)
      this.#types.checkSoon(project, this.#toTypeCheck(project))
    } catch (thrown) {
      if (!(thrown instanceof CommandError)) throw thrown
      this.#projectErrors = thrown.diagnostics
      if (thrown instanceof ConfigError) this.#watcher.addInputs(thrown.inputs)
    }
    this.#publishChange(this.#project?.files.some((file) => this.#lessons.at(file).needsInterim) ?? false)
  }

  /** An open page is checked after any change, since a file of nothing but types is no input. */
  #toTypeCheck(project: Project): string[] {
    return project.files.filter((file) => {
      const { viewers, built } = this.#lessons.at(file)
      return viewers > 0 || (this.#scheduler.isPending(file) && !(built && isUnchanged(project, built)))
    })
  }

  #accept(outcome: Outcome): void {
    const { built, ran } = outcome
    const isSettled = this.#lessons.accept(outcome)
    // A scan during the task could not judge the inputs that it had yet to report, or took for its own writes.
    const mayBeStale = !isSettled || (ran !== undefined && this.#scheduler.hasOpaque)
    if (mayBeStale || this.#project?.fingerprints.refreshed().firstChanged(inputsOf(built))) this.#scanSoon()
    if (this.#project) {
      this.#types.checkSoon(this.#project)
      this.#spare.prepareSoon(this.#project)
    }
    this.#events.built(outcome)
    this.#publishChange(this.#lessons.at(built.file).viewers > 0)
  }

  #publishChange(isUrgent: boolean): void {
    this.#published = undefined
    if (isUrgent || this.#scheduler.pending === 0) this.#publish(true)
    else this.#publishLater()
  }

  #publishLater(): void {
    this.#publishTimer ??= setTimeout(() => this.#publish(false), throttleMilliseconds)
  }

  #publish(isChanged: boolean): void {
    if (isChanged) this.#published = undefined
    clearTimeout(this.#publishTimer)
    this.#publishTimer = undefined
    this.#publishing = this.#publishing
      .then(() => this.#catchUp())
      .catch((thrown) => this.#recover(thrown))
      .finally(() => this.#scheduler.pending > 0 && this.#publishLater())
  }

  async #catchUp(): Promise<void> {
    const project = this.#project
    if (project) this.#lessons.follow(project)
    const isRendered = project && this.#projectErrors.length === 0 && (await this.#lessons.renderInterim(project))
    this.#events.running(this.#lessons.running)
    const activities = JSON.stringify([...((project && this.#lessons.activities(project)) ?? [])])
    if (!isRendered && activities === this.#published) return
    this.#published = activities
    this.siteVersion = this.#link()
    this.#events.published(this.siteVersion)
  }

  /** A file can go between being seen and being read, as when an editor saves by renaming. */
  #recover(thrown: unknown): void {
    if ((thrown as NodeJS.ErrnoException).code === 'ENOENT') this.#scanSoon()
    else this.#events.crashed(thrown)
  }

  #link(): SiteVersion {
    const [project, errors] = [this.#project, this.#projectErrors]
    const isPartial = this.#scheduler.pending > 0 || this.#scanTimer !== undefined
    // No lesson is built while the project has errors, so its files may be gone and its diagnostics mended.
    if (!project || errors.length > 0) return this.siteVersion.halted(errors, isPartial)
    const lessons = this.#lessons.versions(project).map((lesson) => this.#types.addTo(lesson))
    const { site, inputs, diagnostics } = linkSite(project, lessons, this.#styles, this.#lessons.outputs)
    this.#watcher.addInputs(inputs)
    return new SiteVersion(site, lessons, diagnostics, isPartial)
  }
}
