import { EventEmitter } from 'node:events'
import { availableParallelism } from 'node:os'
import path from 'node:path'
import { MissingOutput } from '../pipeline/cache/output-store.ts'
import { ConfigError } from '../pipeline/config/load.ts'
import { readStyles } from '../pipeline/linking/styles.ts'
import { openProject, type Project } from '../pipeline/project.ts'
import type { CellEvent } from '../pipeline/running/run-program.ts'
import { inputsOf, isUnchanged } from '../pipeline/scheduler/lesson-inputs.ts'
import { isNeverInput } from '../pipeline/scheduler/opaque-runs.ts'
import type { Outcome } from '../pipeline/scheduler/request.ts'
import { Scheduler } from '../pipeline/scheduler/scheduler.ts'
import { isSkipped } from '../pipeline/sources/find-lessons.ts'
import { CommandError } from '../shared/command-error.ts'
import { withVersionedUrls } from './fresh-styles.ts'
import { hasHalfSavedLesson } from './half-saved.ts'
import { Publisher } from './publisher.ts'
import type { ServedLesson } from './served-lesson.ts'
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
/** A newly opened lesson is read this much later, so that its page does not wait for the parser. */
const recallMilliseconds = 100

/** A site in memory, which follows its project's files. */
export class LiveSite {
  readonly root: string
  readonly versions = new EventEmitter<{ version: [] }>().setMaxListeners(0)
  readonly #events: SiteEvents
  readonly #scheduler: Scheduler
  readonly #watcher: Watcher
  readonly #lessons: ServedLessons
  readonly #publisher: Publisher
  readonly #types: TypeWarnings
  readonly #spare: SpareRunner
  #scanning: Promise<void> = Promise.resolve()
  #scanTimer: NodeJS.Timeout | undefined

  constructor(root: string, events: SiteEvents) {
    this.root = root
    this.#events = events
    this.#watcher = new Watcher(root, () => this.#scanSoon())
    // Two runners even on one core, so that an endless loop leaves one for the other lessons.
    const jobs = Math.max(2, availableParallelism())
    const isOwnLog = (file: string): boolean => events.isOwnLog(path.join(root, file))
    this.#scheduler = new Scheduler(root, { watches: true, jobs, isOwnLog })
      .on('inputs', (inputs) => this.#watcher.addInputs(inputs))
      .on('lesson', (outcome) => this.#accept(outcome))
      .on('error', this.recover)
    this.#lessons = new ServedLessons(root, this.#scheduler)
    this.#types = new TypeWarnings(this.#lessons, () => this.#publisher.noteChange(true), this.recover)
    this.#spare = new SpareRunner(this.#scheduler, this.recover)
    this.#publisher = new Publisher(this.#lessons, {
      isBusy: () => this.#scheduler.pending > 0 || this.#scanTimer !== undefined,
      typeWarningsOf: (file) => this.#types.of(file),
      running: events.running,
      published: (siteVersion, inputs) => {
        this.#watcher.addInputs(inputs)
        this.versions.emit('version')
        events.published(siteVersion)
      },
      failed: this.recover,
    })
    // For a config under any name, right or wrong.
    this.#watcher.add(root, true)
  }

  get siteVersion(): SiteVersion {
    return this.#publisher.siteVersion
  }

  /** Notes that a page is open until `closed`, if it is a lesson's. Only such a page follows a run cell by cell. */
  view(page: string, closed: Promise<unknown>): boolean {
    const { project } = this.#publisher.scanned
    const file = this.siteVersion.lesson(page)?.built.file
    if (!project || !file) return false
    const lesson = this.#lessons.at(file)
    const leave = (): number => lesson.viewers--
    closed.then(leave, leave)
    if (lesson.viewers++ > 0) return true
    this.#types.checkSoon(project, [file])
    if (lesson.needsInterim) this.#publisher.noteChange(true)
    else setTimeout(() => lesson.recall(project).catch(this.recover), recallMilliseconds)
    return true
  }

  /** A file can go between being seen and being read, as when an editor saves by renaming. So can the cache. */
  readonly recover = (thrown: unknown): void => {
    if (thrown instanceof MissingOutput) {
      this.#scheduler.discardSavedState()
      this.#lessons.forgetSaved()
      this.#publisher.siteVersion = new SiteVersion()
      this.#scanSoon()
    } else if ((thrown as NodeJS.ErrnoException).code === 'ENOENT') this.#scanSoon()
    else this.#events.crashed(thrown)
  }

  #scanSoon(): void {
    this.#scanTimer ??= setTimeout(() => {
      this.#scanTimer = undefined
      this.#scanning = this.#scanning.then(() => this.#scan()).catch(this.recover)
    }, debounceMilliseconds)
  }

  async #scan(): Promise<void> {
    const last = this.#publisher.scanned
    this.#watcher.refresh()
    this.#watcher.addTree(path.join(this.root, 'lessons'), isSkipped)
    try {
      // Only the first scan reads the last build's state.
      const digests = last.project?.fingerprints.digests
      const project = await openProject(this.root, digests && { digests, lessons: {} })
      if (hasHalfSavedLesson(project)) return this.#scanSoon()
      const styles = withVersionedUrls(await readStyles(project), project)
      this.#publisher.scanned = { project, styles, errors: [] }
      if (!last.project) this.#spare.prepareSoon(project)
      this.#update(project)
    } catch (thrown) {
      if (!(thrown instanceof CommandError)) throw thrown
      if (thrown instanceof ConfigError) this.#watcher.addInputs(thrown.inputs)
      this.#publisher.scanned = { ...last, errors: thrown.diagnostics }
      this.#publisher.noteChange(true)
    }
  }

  #update(project: Project): void {
    this.#watcher.addInputs(project.configInputs)
    // What plugins and opaque lessons read is not traced.
    if (project.hasPlugins || this.#scheduler.hasOpaque) this.#watcher.addTree(this.root, isNeverInput)
    for (const file of project.files) this.#watcher.add(path.join(this.root, file))
    this.#scheduler.update(project, project.files, { drafts: true, ...this.#lessons.listeners })
    this.#lessons.follow(project)
    const lessons = project.files.map((file) => this.#lessons.at(file))
    // An open page is checked after any change, since a file of nothing but types is no input.
    const mayHaveNewTypes = ({ file, viewers, built }: ServedLesson): boolean =>
      viewers > 0 || (this.#scheduler.isPending(file) && !(built && isUnchanged(project, built)))
    this.#types.checkSoon(
      project,
      lessons.filter(mayHaveNewTypes).map(({ file }) => file),
    )
    const hasNewProse = lessons.some((lesson) => lesson.needsInterim && lesson.isSlow && lesson.isReworded(project))
    this.#publisher.noteChange(hasNewProse || this.#scheduler.pending === 0)
  }

  #accept(outcome: Outcome): void {
    const { built, ran } = outcome
    const project = this.#publisher.scanned.project as Project
    const isSettled = this.#lessons.accept(outcome)
    // A scan during the task could not judge the inputs that it had yet to report, or took for its own writes.
    const mayBeStale = !isSettled || (ran !== undefined && this.#scheduler.hasOpaque)
    if (mayBeStale || project.fingerprints.refreshed().firstChanged(inputsOf(built))) this.#scanSoon()
    this.#types.checkSoon(project)
    this.#spare.prepareSoon(project)
    this.#events.built(outcome)
    this.#publisher.noteChange(this.#lessons.at(built.file).viewers > 0 || this.#scheduler.pending === 0)
  }
}
