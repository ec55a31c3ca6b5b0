import type { Lesson } from '../../lesson/lesson.ts'
import { hasErrors } from '../../shared/diagnostic.ts'
import type { Input } from '../../shared/inputs.ts'
import type { Project } from '../project.ts'
import type { CacheUse } from '../running/cache-use.ts'
import { type Results, type Runners, run } from '../stages/run.ts'
import type { OtherLesson, SharedLessons } from './shared-lessons.ts'

/** Runs a lesson for one task, and notes the other lessons that this takes, at any remove. */
export class UsedLessons {
  /** By file, those whose results it has had. */
  readonly settled = new Map<string, OtherLesson>()
  /** The files of all that it has asked for, as they were then. */
  readonly files = new Map<string, Input>()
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

  async run(lesson: Lesson): Promise<Results | undefined> {
    return await run(this.#project, lesson, this.#runners, this.#cache)
  }

  readonly other = (file: string): Promise<OtherLesson> => {
    const other = this.#asked.get(file) ?? this.#find(file)
    this.#asked.set(file, other)
    return other
  }

  async #find(file: string): Promise<OtherLesson> {
    this.files.set(file, this.#project.fingerprints.input('content', file))
    const { settled } = this.#shared
    const found = settled.get(file) ?? (await this.#readAndRun(file))
    const other = settled.get(file) ?? found
    settled.set(file, other)
    this.settled.set(file, other)
    await Promise.all(other.uses.map(this.other))
    return other
  }

  async #readAndRun(file: string): Promise<OtherLesson> {
    const own = this.#project.fingerprints.input('content', file)
    if (own[2] === 'missing') return { file, status: 'missing', diagnostics: [], inputs: [own], uses: [] }
    const { lesson, digest, diagnostics: ofReading } = await this.#shared.read(file)
    const results = lesson && !hasErrors(ofReading) ? await this.run(lesson) : undefined
    const diagnostics = [...ofReading, ...(results?.diagnostics ?? [])]
    const status = hasErrors(diagnostics) ? 'failed' : results ? 'ok' : 'unknown'
    const inputs: Input[] = [['content', file, digest || own[2]], ...(results?.inputs ?? [])]
    return { file, lesson, status, results, diagnostics, inputs, uses: [] }
  }
}
