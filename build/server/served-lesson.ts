import type { BuiltLesson, BuiltPage } from '../pipeline/cache/state.ts'
import type { Project } from '../pipeline/project.ts'
import type { CellEvent } from '../pipeline/running/run-program.ts'
import { blankLesson, settingsKey } from '../pipeline/scheduler/lesson-inputs.ts'
import type { Finished } from '../pipeline/scheduler/request.ts'
import type { ReadLesson } from '../pipeline/stages/read.ts'
import { hasErrors } from '../shared/diagnostic.ts'
import { isChanging } from '../shared/inputs.ts'
import { LatestResults } from './latest-results.ts'
import { nothingRenewed, type Renewed } from './page-state.ts'
import type { ServedOutputs } from './served-outputs.ts'

/** A run that ends sooner shows nothing but its results. */
const quickMilliseconds = 100
/** The same for a lesson that has begun no cell, which allows for a runner to start. */
const quickWaitMilliseconds = 400

/** Of the lessons that one imports or quotes: those that it waits for, and those whose last results are not current. */
interface OtherStates {
  awaited: string[]
  outdated: string[]
}

/** One lesson as `dev` serves it, which may be between two outcomes. */
export class ServedLesson {
  readonly file: string
  /** How many open pages show it. */
  viewers = 0
  /** Its latest outcome. One that is about to be replaced has the diagnostics of the one before. */
  built: BuiltLesson | undefined
  /** Whether it has had a page with all its results. */
  hasFinished = false
  /** The cell that is running. */
  running: CellEvent | undefined
  readonly #results = new LatestResults()
  #outcome: BuiltLesson | undefined
  #page: BuiltPage | undefined
  /** Set if `#page` is an interim page. `key` stands for all that it was made from. */
  #interim: { key: string; settings: string; renewed: Renewed } | undefined
  #read: ReadLesson | undefined
  /** Set while it is queued or under way: when it will have taken too long to be shown in one step. */
  #slowAt: number | undefined

  constructor(file: string) {
    this.file = file
  }

  get isSlow(): boolean {
    return this.#slowAt !== undefined && performance.now() >= this.#slowAt
  }

  get hasFailed(): boolean {
    return this.built !== undefined && !this.built.page
  }

  /** A page that nobody has open is left as it is, and a lesson that merely queues gets none. */
  get needsInterim(): boolean {
    if (this.#slowAt === undefined) return this.hasFailed && (this.viewers > 0 || !this.#page)
    return this.isSlow && (this.viewers > 0 || (!this.#page && this.running !== undefined))
  }

  /** Unset if all the results on its page are current. */
  get renewed(): Renewed | undefined {
    return this.#interim?.renewed ?? (this.isSlow || this.hasFailed ? nothingRenewed : undefined)
  }

  /** With the page that it has now, so that the author keeps their place whatever happens. */
  asBuilt(project: Project): BuiltLesson {
    return { ...(this.built ?? blankLesson(project, this.file, '')), page: this.#page }
  }

  /** For when the cache has lost its page. */
  forgetPage(): void {
    this.#page = undefined
    this.#interim = undefined
    this.hasFinished = false
  }

  setPending(isPending: boolean): void {
    if (isPending && this.#slowAt === undefined && !this.running) this.#results.outdate()
    this.#slowAt = isPending ? (this.#slowAt ?? performance.now() + quickWaitMilliseconds) : undefined
    if (!isPending) this.running = undefined
  }

  noteCell(event: CellEvent): void {
    this.#results.note(event)
    if (!event.result) this.running = event
    this.#slowAt = Math.min(this.#slowAt ?? Number.POSITIVE_INFINITY, event.at + quickMilliseconds)
  }

  noteRunEnd(): void {
    this.running = undefined
  }

  /** Returns false if the outcome settles nothing, since its file or an input was being saved. */
  accept(built: BuiltLesson, finished?: Finished): boolean {
    if (built === this.#outcome) return true
    // An editor that saves by renaming takes the file away for a moment.
    const hasVanished = !built.digest && Boolean(this.#outcome?.digest)
    const isSettled = !hasVanished && !built.inputs.some(isChanging)
    this.#outcome = built
    this.#read = undefined
    this.built = isSettled ? built : { ...built, diagnostics: this.built?.diagnostics ?? [] }
    if (finished) this.#results.reset(finished.lesson, finished.results.recording, !built.page)
    if (built.page) {
      this.#page = built.page
      this.#interim = undefined
      this.hasFinished = true
    }
    return isSettled
  }

  /** Whether its file has changed since its interim page was made. */
  isReworded({ fingerprints }: Project): boolean {
    return this.#read?.digest !== fingerprints.of('content', this.file)
  }

  /** Reads it, and finds the results of an earlier session while it is still known which cells gave them. */
  async recall(project: Project): Promise<ReadLesson> {
    return await (await import('./interim-page.ts')).recall(project, this.file, this.#results)
  }

  /** Gives it a new interim page, and says whether anything has changed. */
  async renderInterim(project: Project, others: OtherStates, outputs: ServedOutputs): Promise<boolean> {
    const settings = settingsKey(project, this.file)
    const keyNow = (): string => JSON.stringify([settings, this.#results.version, others])
    if (!this.isReworded(project) && keyNow() === this.#interim?.key) return false
    const outcome = this.#outcome
    const { followWait, renderInterim } = await import('./interim-page.ts')
    const isRead = this.#interim?.settings === settings && !this.isReworded(project)
    const read = (isRead && this.#read) || (await this.recall(project))
    // Markdown with an error may be half typed, so the last page is the better one.
    const lesson = hasErrors(read.diagnostics) && this.#page ? undefined : read.lesson
    if (lesson && !this.running) followWait(project, lesson, this.#results, others.awaited)
    const key = keyNow()
    // Later stages are not written for a lesson with errors. Its diagnostics must be shown all the same.
    const interim =
      lesson && (await renderInterim(project, lesson, this.#results, others.outdated).catch(() => undefined))
    if (outcome !== this.#outcome) return false
    this.#read = read
    this.#interim = { key, settings, renewed: interim?.renewed ?? nothingRenewed }
    if (interim) {
      outputs.hold(interim.page, interim.output)
      this.#page = interim.page
    }
    return true
  }
}
