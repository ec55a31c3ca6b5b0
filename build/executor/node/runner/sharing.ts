import type { Main } from '../../execution.ts'
import type { Modules } from '../../modules.ts'
import type { Exports } from '../../sharing.ts'
import type { Packed } from '../../values/packed.ts'
import type { Job } from '../protocol.ts'
import { unobserved } from './session.ts'

/** One job's imports from lessons, and its exports. A job with neither loads no more code than this. */
export class Sharing {
  /** Set once the last cell has ended. */
  exports: Exports | undefined
  readonly #job: Job
  #store: typeof import('./store-exports.ts').storeExports | undefined

  constructor(job: Job) {
    this.#job = job
  }

  async prepare(modules: Modules): Promise<void> {
    const { imports, exportTarget, file } = this.#job
    if (exportTarget) this.#store = (await unobserved(() => import('./store-exports.ts'))).storeExports
    if (!imports) return
    const { lessonLoaders } = await unobserved(() => import('../../values/lesson-module.ts'))
    const { readExportFile } = await unobserved(() => import('../export-file.ts'))
    const { pick } = await unobserved(() => import('../packing/pack-isolated.ts'))
    for (const lesson of imports.lessons) {
      const read = (): Packed[] => unobserved(() => lesson.files.map(readExportFile))
      // Another name may hold more of a buffer, and the cells must see nothing that their key does not cover.
      const readOwn = lesson.hasOthers ? () => [pick(read(), lesson.names)] : read
      modules.add({ evaluate: () => lessonLoaders(lesson, readOwn) }, file)
    }
  }

  /** The same cells, whose exports are stored as they end. */
  exporting(main: Main): Main {
    const [store, target] = [this.#store, this.#job.exportTarget]
    if (!store || !target) return main
    return async (runtime) => {
      const values = new Map<string, unknown>()
      runtime.exported = (name, value) => values.set(name, value)
      await main.call(undefined, runtime)
      try {
        this.exports = unobserved(() => store(values, target))
      } catch (thrown) {
        if (target.isImported) throw thrown
        this.exports = Object.fromEntries([...values.keys()].map((name) => [name, {}]))
      }
    }
  }
}
