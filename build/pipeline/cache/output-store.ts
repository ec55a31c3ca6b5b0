import { digest } from '../../shared/digest.ts'
import { Cache } from './cache.ts'
import type { BuiltPage, LessonOutput } from './state.ts'

/** Thrown when the saved state refers to a cache entry that is gone. The scheduler then builds those lessons again. */
export class MissingOutput extends Error {}

/** Lessons' rendered output: in memory if built or read in this process, else in the cache. */
export class OutputStore {
  readonly #cache: Cache
  readonly #persists: boolean
  readonly #held = new Map<string, { digest: string; output: LessonOutput }>()

  constructor(cache: Cache, persists: boolean) {
    this.#cache = cache
    this.#persists = persists
  }

  /** Returns their digest. */
  put(file: string, output: LessonOutput): string {
    const made = this.#persists
      ? this.#cache.write(Cache.nameOf('articles', file), output)
      : digest(JSON.stringify(output))
    this.#held.set(file, { digest: made, output })
    return made
  }

  get({ summary: { file }, digest: wanted }: BuiltPage): LessonOutput {
    const held = this.#held.get(file)
    if (held?.digest === wanted) return held.output
    const output = this.#cache.read<LessonOutput>(Cache.nameOf('articles', file), wanted)
    if (!output) throw new MissingOutput()
    this.#held.set(file, { digest: wanted, output })
    return output
  }

  keepOnly(files: string[]): void {
    const kept = new Set(files)
    for (const file of this.#held.keys()) if (!kept.has(file)) this.#held.delete(file)
  }
}
