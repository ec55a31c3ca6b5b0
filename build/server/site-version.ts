import { isFolderPage, lessonId } from '../lesson/paths.ts'
import type { BuiltLesson } from '../pipeline/cache/state.ts'
import { diagnosticsOf } from '../pipeline/scheduler/lesson-inputs.ts'
import type { Diagnostic } from '../shared/diagnostic.ts'
import { digest } from '../shared/digest.ts'
import { assetFolder } from '../theme/assets.ts'
import { printedFolder } from '../theme/print/chapters.ts'
import type { SiteFile } from '../theme/site.ts'
import type { Activity } from './activity.ts'
import { nothingRenewed, type PageState, type Renewed } from './page-state.ts'

export interface LessonVersion {
  built: BuiltLesson
  /** Unset if all the results on its page are current. */
  renewed?: Renewed
  activity?: Activity
  /** Whether it has ever had a page with all its results. */
  hasFinished: boolean
  isPending: boolean
  typeWarnings?: Diagnostic[]
}

/** The site at one moment. Pages are named by their paths in it. */
export class SiteVersion {
  /** All that a build would report. */
  readonly diagnostics: Diagnostic[]
  readonly typeWarnings: Diagnostic[]
  /** Whether some lessons are still being built. */
  readonly isPartial: boolean
  readonly #files: Map<string, SiteFile>
  readonly #lessons: Map<string, LessonVersion>
  /** Those that no lesson has of itself: the project's, and those of linking. */
  readonly #ofSite: Diagnostic[]
  #search: string | undefined

  constructor(files: SiteFile[] = [], lessons: LessonVersion[] = [], ofSite: Diagnostic[] = [], isPartial = true) {
    this.diagnostics = [...diagnosticsOf(lessons.map(({ built }) => built)), ...ofSite]
    this.typeWarnings = lessons.flatMap(({ typeWarnings = [] }) => typeWarnings)
    this.isPartial = isPartial
    this.#files = new Map(files.map((file) => [file.path.normalize(), file]))
    this.#lessons = new Map(lessons.map((lesson) => [`${lessonId(lesson.built.file)}.html`, lesson]))
    this.#ofSite = ofSite
  }

  /** The same pages, with none of their results current and no diagnostics but `errors`. */
  halted(errors: Diagnostic[], isPartial: boolean): SiteVersion {
    const lessons = [...this.#lessons.values()].map(({ built, hasFinished }) => ({
      built: { ...built, diagnostics: [], used: undefined },
      renewed: nothingRenewed,
      hasFinished,
      isPending: false,
    }))
    return new SiteVersion([...this.#files.values()], lessons, errors, isPartial)
  }

  file(path: string): SiteFile | undefined {
    return this.#files.get(path.normalize())
  }

  lesson(page: string): LessonVersion | undefined {
    return this.#lessons.get(page.normalize())
  }

  /** Whether a page that is missing may yet appear without another save. */
  isComing(page: string): boolean {
    return this.lesson(page) !== undefined || this.#lacksPages
  }

  /** Whether a page lacks the first results of its own lesson or, if it lists lessons, some of those. */
  isPremature(page: string): boolean {
    const lesson = this.lesson(page)
    return (
      Boolean(lesson?.isPending && !lesson.hasFinished) ||
      (this.#lacksPages && (isFolderPage(page.replace(/\.html$/, '')) || printedFolder(page) !== undefined))
    )
  }

  get #lacksPages(): boolean {
    const lessons = [...this.#lessons.values()]
    return lessons.length === 0 ? this.isPartial : lessons.some(({ built, isPending }) => isPending && !built.page)
  }

  /** A lesson's page shows its own diagnostics and the project's. A folder's page, and any other, also shows every error. */
  diagnosticsOf(page: string): Diagnostic[] {
    const lesson = this.lesson(page)
    const errors = this.diagnostics.filter(({ severity }) => severity === 'error')
    if (!lesson) return errors
    const files = new Set([...this.#lessons.values()].map(({ built }) => built.file))
    const isAnothers = ({ place }: Diagnostic): boolean =>
      place?.file !== lesson.built.file && files.has(place?.file ?? '')
    const own = [...diagnosticsOf([lesson.built]), ...this.#ofSite.filter((each) => !isAnothers(each))]
    const others = isFolderPage(lessonId(lesson.built.file)) ? errors : []
    return [...new Set([...own, ...others, ...(lesson.typeWarnings ?? [])])]
  }

  /** A lesson's page shows that lesson, and a print edition those of its folder. */
  #lessonsOn(page: string): LessonVersion[] {
    const folder = printedFolder(page.normalize())
    if (folder === undefined) return [this.lesson(page) ?? []].flat()
    return [...this.#lessons].flatMap(([path, lesson]) => (path.startsWith(folder) ? lesson : []))
  }

  stateOf(page: string): PageState {
    const { renewed, activity } = this.lesson(page) ?? {}
    const used = this.#lessonsOn(page).flatMap(({ built }) => built.page?.assets ?? [])
    const assets = Object.fromEntries(used.map(({ path }) => [path, this.file(path)?.key ?? '']))
    const content = digest(this.file(page)?.key ?? `${this.isComing(page) || this.file('404.html')?.key}`)
    const searched = (): SiteFile[] =>
      [...this.#files.values()].filter(({ path }) => path.startsWith(`${assetFolder}/search/`))
    this.#search ??= digest(searched().reduce((keys, { key }) => keys + key, ''))
    const state = { content, search: this.#search, assets, renewed, running: activity?.cell }
    return { ...state, version: digest(JSON.stringify([state, activity, this.diagnosticsOf(page)])) }
  }
}
