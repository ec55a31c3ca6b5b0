import { Cache } from '../pipeline/cache/cache.ts'
import { OutputStore } from '../pipeline/cache/output-store.ts'
import type { BuiltPage, LessonOutput } from '../pipeline/cache/state.ts'

/** Holds a page's output for as long as it is served. The scheduler's store has only a lesson's newest, and no interim one. */
export class ServedOutputs extends OutputStore {
  readonly #built: OutputStore
  readonly #outputs = new WeakMap<BuiltPage, LessonOutput>()

  constructor(root: string, built: OutputStore) {
    super(new Cache(root), false)
    this.#built = built
  }

  hold(page: BuiltPage, output: LessonOutput = this.#built.get(page)): void {
    this.#outputs.set(page, output)
  }

  override get(page: BuiltPage): LessonOutput {
    return this.#outputs.get(page) ?? this.#built.get(page)
  }
}
