import { lessonId } from '../lesson/paths.ts'
import type { BuiltLesson } from '../pipeline/cache/state.ts'
import type { Diagnostic } from '../shared/diagnostic.ts'
import { digest } from '../shared/digest.ts'
import type { SiteFile } from '../theme/site.ts'

/** The site at one moment. Pages are named by their paths in it. */
export class SiteVersion {
  readonly diagnostics: Diagnostic[]
  /** Whether some lessons are still being built. */
  readonly isPartial: boolean
  readonly #files: Map<string, SiteFile>
  readonly #lessons: Map<string, BuiltLesson>

  constructor(files: SiteFile[], lessons: BuiltLesson[], diagnostics: Diagnostic[], isPartial: boolean) {
    this.diagnostics = diagnostics
    this.isPartial = isPartial
    this.#files = new Map(files.map((file) => [file.path.normalize(), file]))
    this.#lessons = new Map(lessons.map((built) => [`${lessonId(built.file)}.html`, built]))
  }

  file(path: string): SiteFile | undefined {
    return this.#files.get(path.normalize())
  }

  isLesson(page: string): boolean {
    return this.#lessons.has(page.normalize())
  }

  /** A lesson's page shows its own diagnostics and the project's. Any other page shows every error. */
  diagnosticsOf(page: string): Diagnostic[] {
    const lesson = this.#lessons.get(page.normalize())
    if (!lesson || page.endsWith('index.html')) return this.diagnostics.filter(({ severity }) => severity === 'error')
    const ofLessons = new Set([...this.#lessons.values()].flatMap(({ diagnostics }) => diagnostics))
    const files = new Set([...this.#lessons.values()].map(({ file }) => file))
    const isAnothers = ({ place }: Diagnostic): boolean => place?.file !== lesson.file && files.has(place?.file ?? '')
    return [...lesson.diagnostics, ...this.diagnostics.filter((each) => !ofLessons.has(each) && !isAnothers(each))]
  }

  /** Changes when an open page should load again. */
  versionOf(page: string): string {
    const assets = this.#lessons.get(page.normalize())?.page?.assets ?? []
    const keys = [page, ...assets.map(({ path }) => path)].map((path) => this.file(path)?.key)
    return digest(JSON.stringify([keys, this.diagnosticsOf(page)]))
  }
}
