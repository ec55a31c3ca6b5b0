import path from 'node:path'
import { projectPath } from '../../shared/paths.ts'
import type { Explanation } from '../program.ts'
import type { AccessLog } from './access-log.ts'
import type { Bundled } from './bundling/bundle.ts'
import type { Alias, Job } from './protocol.ts'

const mostTries = 5

/**
 * The bundles that one job has asked for. Each computed `import()` gets a bundle of its own, with its own copy of any
 * module that an earlier bundle has too. If that happens, the results are discarded, and the job is retried with all
 * the files that it imported in one bundle.
 */
export class JobBundles {
  readonly all: Bundled[] = []
  readonly #job: Job
  readonly #sources = new Set<string>()
  readonly #imported = new Set<string>()
  #loadedTwice: string | undefined

  constructor(job: Job) {
    this.#job = job
  }

  /** Returns those of its specifiers that the job's first bundle has preloaded. */
  add(bundle: Bundled): Alias[] {
    const { root, file, preloaded = [] } = this.#job
    const fromLesson = (entry: string): string => `./${projectPath(path.dirname(file), path.resolve(root, entry))}`
    const entries = Object.entries(bundle.entries).map(([specifier, entry]): Alias => [specifier, fromLesson(entry)])
    const isFirst = this.all.push(bundle) === 1
    const known = isFirst ? [] : entries.filter(([, name]) => preloaded.includes(name))
    if (known.length < entries.length) {
      for (const [, name] of entries) this.#imported.add(name)
      const sources = Object.keys(bundle.sources)
      this.#loadedTwice ??= sources.find((source) => this.#sources.has(source))
      for (const source of sources) this.#sources.add(source)
    }
    return known
  }

  /** If so, the run's results will be discarded. */
  get hasDuplicate(): boolean {
    return this.#loadedTwice !== undefined
  }

  /** For each of `others`, the first of `changed` that imports a file that it imports too, at any depth. */
  sharedCode(changed: string[], others: string[]): (string | undefined)[] {
    const changedFiles = changed.map((specifier) => this.#filesOf(specifier))
    return others.map((specifier) => {
      const files = [...this.#filesOf(specifier)]
      return changed.find((_, at) => files.some((file) => changedFiles[at]?.has(file)))
    })
  }

  #filesOf(specifier: string): Set<string> {
    const { entries, sources } = this.all.find((bundle) => Object.hasOwn(bundle.entries, specifier)) ?? {}
    const files = new Set(entries ? [entries[specifier] as string] : [])
    for (const file of files)
      for (const each of sources?.[file]?.imports ?? []) if (sources?.[each.path]) files.add(each.path)
    return files
  }

  /** Nothing if the run's results stand; else the job to try next, or why there can be none. */
  nextTry({ writes }: AccessLog): Job | Explanation | undefined {
    if (!this.#loadedTwice) return undefined
    const { tries = 1 } = this.#job
    if (!writes && tries < mostTries) return { ...this.#job, preloaded: [...this.#imported], tries: tries + 1 }
    const reason = tries < mostTries ? 'it may write files' : 'it imports other files each time'
    return {
      code: 'module-loaded-twice',
      message: `A computed \`import()\` loaded ${this.#loadedTwice} a second time, and the lesson cannot be run again to avoid that, since ${reason}.`,
      remedy: "Name each module in full, as in `import('./model.ts')`.",
    }
  }
}
