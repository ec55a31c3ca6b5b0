import type { Styles } from '../pipeline/linking/styles.ts'
import type { Project } from '../pipeline/project.ts'
import type { CellEvent } from '../pipeline/running/run-program.ts'
import { link } from '../pipeline/stages/link.ts'
import { renderSite } from '../pipeline/stages/render-site.ts'
import type { Diagnostic } from '../shared/diagnostic.ts'
import type { Input } from '../shared/inputs.ts'
import type { ServedLessons } from './served-lessons.ts'
import { SiteVersion } from './site-version.ts'

/** What the last scan found. With errors, the rest is from the last scan that had none. */
export interface Scanned {
  project?: Project
  styles: Styles
  errors: Diagnostic[]
}

interface PublisherHost {
  /** Whether some lesson is being built, or a scan is due. */
  isBusy(): boolean
  typeWarningsOf(file: string): Diagnostic[]
  running(cells: CellEvent[]): void
  published(siteVersion: SiteVersion, inputs: Input[]): void
  failed(thrown: unknown): void
}

/** While lessons are under way, their progress is shown this often. */
const throttleMilliseconds = 100

/** Makes each new version of the site, when something that a page shows has changed. */
export class Publisher {
  siteVersion = new SiteVersion()
  scanned: Scanned = { styles: { assets: [], inputs: [], diagnostics: [] }, errors: [] }
  readonly #lessons: ServedLessons
  readonly #host: PublisherHost
  #timer: NodeJS.Timeout | undefined
  #publishing: Promise<void> = Promise.resolve()
  /** What the slow lessons were doing in `siteVersion`. Unset if anything else has changed since. */
  #activities: string | undefined

  constructor(lessons: ServedLessons, host: PublisherHost) {
    this.#lessons = lessons
    this.#host = host
  }

  /** A change that an open page is waiting for is urgent, and is not throttled. */
  noteChange(isUrgent: boolean): void {
    this.#activities = undefined
    if (isUrgent) this.#publish()
    else this.#publishLater()
  }

  #publishLater(): void {
    this.#timer ??= setTimeout(() => this.#publish(), throttleMilliseconds)
  }

  #publish(): void {
    clearTimeout(this.#timer)
    this.#timer = undefined
    this.#publishing = this.#publishing
      .then(() => this.#catchUp())
      .catch(this.#host.failed)
      .finally(() => this.#host.isBusy() && this.#publishLater())
  }

  async #catchUp(): Promise<void> {
    const { project, errors } = this.scanned
    if (project) this.#lessons.follow(project)
    const isRendered = project && errors.length === 0 && (await this.#lessons.renderInterim(project))
    this.#host.running(this.#lessons.running)
    const activities = JSON.stringify([this.#host.isBusy(), ...((project && this.#lessons.activities(project)) ?? [])])
    if (!isRendered && activities === this.#activities) return
    this.#activities = activities
    const { siteVersion, inputs } = this.#link()
    this.siteVersion = siteVersion
    this.#host.published(siteVersion, inputs)
  }

  #link(): { siteVersion: SiteVersion; inputs: Input[] } {
    const { project, styles, errors } = this.scanned
    const isPartial = this.#host.isBusy()
    // No lesson is built while the project has errors, so its files may be gone and its diagnostics mended.
    if (!project || errors.length > 0) return { siteVersion: this.siteVersion.halted(errors, isPartial), inputs: [] }
    const lessons = this.#lessons.versions(project, this.#host.typeWarningsOf)
    const built = lessons.map((lesson) => lesson.built)
    const { site, inputs, diagnostics } = renderSite(link(project, built, styles), this.#lessons.outputs)
    // As in a build, the links and pictures of a lesson without a whole page are not judged. Its page may be an older one.
    const unfinished = new Set(lessons.flatMap((lesson) => (lesson.renewed ? lesson.built.file : [])))
    const ofSite = diagnostics.filter(({ place }) => !unfinished.has(place?.file ?? ''))
    return { siteVersion: new SiteVersion(site, lessons, ofSite, isPartial), inputs }
  }
}
