import { asWritten } from '../../lesson/homework/solutions.ts'
import type { Lesson } from '../../lesson/lesson.ts'
import { type Diagnostic, hasErrors } from '../../shared/diagnostic.ts'
import type { Input } from '../../shared/inputs.ts'
import type { Project } from '../project.ts'
import type { CacheUse } from '../running/cache-use.ts'
import { type Results, type Runners, run } from '../stages/run.ts'
import { possibleSpecifiers } from './import-paths.ts'
import type { Resolved } from './resolve-imports.ts'
import type { OtherLesson, SharedLessons } from './shared-lessons.ts'

/** Runs a lesson for one task, and notes the other lessons that this takes, at any remove. */
export class UsedLessons {
  /** By file, those whose results it has had. */
  readonly settled = new Map<string, OtherLesson>()
  /** The files of all that it has asked for, as they were then. */
  readonly files = new Map<string, Input>()
  readonly awaited = new Set<string>()
  /** Hears of the file of each lesson that it must wait for. */
  onWait: ((input: Input) => void) | undefined
  readonly #asked = new Map<string, Promise<OtherLesson>>()
  readonly #project: Project
  readonly #shared: SharedLessons
  readonly #runners: Runners | undefined
  readonly #cache: CacheUse | undefined

  constructor(project: Project, shared: SharedLessons, runners: Runners | undefined, cache?: CacheUse) {
    this.#project = project
    this.#shared = shared
    this.#runners = runners
    this.#cache = cache
  }

  /** All that those lessons are known to have used, apart from their scratch files. */
  get inputs(): Input[] {
    const settled = [...this.settled.values()]
    const scratch = new Set(settled.flatMap(({ results }) => results?.scratch ?? []))
    const inputs = settled.flatMap(({ inputs }) => inputs).filter(([, name]) => !scratch.has(name))
    return [...this.files.values(), ...inputs]
  }

  /** Those of the lessons that it has had results of, in the order of their files. */
  get diagnostics(): Diagnostic[] {
    return [...this.settled.keys()].sort().flatMap((file) => this.settled.get(file)?.diagnostics ?? [])
  }

  /** Runs the lessons that it imports, and then the lesson. */
  async run(lesson: Lesson): Promise<Results | undefined> {
    return (await this.#run(lesson)).results
  }

  readonly other = (file: string): Promise<OtherLesson> => {
    const other = this.#asked.get(file) ?? this.#find(file)
    this.#asked.set(file, other)
    return other
  }

  async #run(lesson: Lesson): Promise<Pick<OtherLesson, 'results' | 'ranFirst' | 'onlyRead'>> {
    const { imports, obstacle, ...used } = await this.resolveImports(lesson)
    for (const file of used.onlyRead) this.#note(file)
    if (obstacle)
      return { ...used, results: obstacle === 'unknown' ? undefined : { recording: { cells: [] }, ...obstacle } }
    const results = await run(this.#project, lesson, this.#runners, this.#cache, imports)
    if (!results || !lesson.withSolutions) return { ...used, results }
    const { splitResults } = await import('../solutions/results.ts')
    return { ...used, results: splitResults(lesson, lesson.withSolutions, results) }
  }

  async resolveImports(lesson: Lesson): Promise<Resolved> {
    if (!asWritten(lesson).cells.some(({ code }) => possibleSpecifiers(code).length > 0))
      return { ranFirst: [], onlyRead: [] }
    const { resolveImports } = await import('./resolve-imports.ts')
    return await resolveImports(this.#project, lesson, await this.#shared.graph(), this.other)
  }

  #note(file: string): void {
    this.files.set(file, this.#project.fingerprints.input('content', file))
  }

  async #find(file: string): Promise<OtherLesson> {
    this.#note(file)
    const { settled } = this.#shared
    if (!settled.has(file)) {
      this.awaited.add(file)
      this.onWait?.(this.files.get(file) as Input)
    }
    const found = await (settled.get(file) ?? this.#readAndRun(file))
    const other = settled.get(file) ?? found
    settled.set(file, other)
    this.settled.set(file, other)
    this.awaited.delete(file)
    for (const each of other.onlyRead) this.#note(each)
    await Promise.all(other.ranFirst.map(this.other))
    return other
  }

  async #readAndRun(file: string): Promise<OtherLesson> {
    const own = this.#project.fingerprints.input('content', file)
    const unrun = { results: undefined, ranFirst: [], onlyRead: [] }
    if (own[2] === 'missing') return { ...unrun, file, status: 'missing', diagnostics: [], inputs: [own] }
    const { lesson, digest, diagnostics: ofReading } = await this.#shared.read(file)
    const { results, ...used } = lesson && !hasErrors(ofReading) ? await this.#run(lesson) : unrun
    const diagnostics = [...ofReading, ...(results?.diagnostics ?? [])]
    const status = hasErrors(diagnostics) ? 'failed' : results ? 'ok' : 'unknown'
    // A file that could not be read may have gone since its fingerprint was taken, and come back unchanged.
    const content = digest || this.#project.fingerprints.refreshed().of('content', file)
    const inputs: Input[] = [['content', file, content], ...(results?.inputs ?? [])]
    return { ...used, file, lesson, status, results, diagnostics, inputs }
  }
}
