import { readdirSync } from 'node:fs'
import path from 'node:path'
import { assemble } from '../pipeline/assemble.ts'
import { Cache } from '../pipeline/cache/cache.ts'
import { PackageLists } from '../pipeline/cache/package-lists.ts'
import { ProductStore } from '../pipeline/cache/products.ts'
import type { MadeLesson, MadePage, State } from '../pipeline/cache/state.ts'
import { ConfigFailure } from '../pipeline/config/load.ts'
import type { Outcome } from '../pipeline/make-lesson.ts'
import { openProject, type Project } from '../pipeline/project.ts'
import { CommandError } from '../shared/command-error.ts'
import type { Diagnostic } from '../shared/diagnostic.ts'
import type { Input } from '../shared/inputs.ts'
import { statOf } from '../shared/paths.ts'
import { Edition } from './edition.ts'
import { LiveLessons } from './live-lessons.ts'
import { Watcher } from './watcher.ts'

export interface SiteEvents {
  made(outcome: Outcome): void
  published(edition: Edition): void
  crashed(thrown: unknown): void
}

/** Long enough for an editor to finish a save of several steps. */
const settleMilliseconds = 5
/** While many lessons are being made, the site is put together no oftener than this. */
const busyMilliseconds = 150

/** A site that follows its project's files, in memory. */
export class LiveSite {
  edition = new Edition([], [], [], true)
  readonly #root: string
  readonly #events: SiteEvents
  readonly #products: ProductStore
  readonly #lessons: LiveLessons
  readonly #watcher = new Watcher(() => this.#lookSoon())
  /** A lesson that is broken for the moment keeps its page, so that the author keeps their place in it. */
  readonly #lastPages = new Map<string, MadePage>()
  readonly #watchedPackages = new Set<string>()
  #project: Project | undefined
  #projectFaults: Diagnostic[] = []
  #looking: Promise<void> = Promise.resolve()
  #lookTimer: NodeJS.Timeout | undefined
  #publishTimer: NodeJS.Timeout | undefined

  constructor(root: string, events: SiteEvents) {
    this.#root = root
    this.#events = events
    const cache = new Cache(root)
    this.#products = new ProductStore(cache, false)
    this.#lessons = new LiveLessons(this.#products, {
      used: (inputs) => this.#watch(inputs),
      made: (outcome) => this.#accept(outcome),
      overtaken: () => this.#lookSoon(),
      crashed: (thrown) => this.#recover(thrown),
    })
    for (const made of Object.values(cache.read<State>('state')?.lessons ?? {})) {
      if (!made.page || made.untracked) continue
      this.#lessons.made.set(made.file, made)
      this.#watch(made.inputs)
    }
    // For a config under any name, right or wrong.
    this.#watcher.add(root, true)
  }

  /** Makes every lesson again, for when the cache that it started from has gone. */
  forget(): void {
    this.#lessons.made.clear()
    this.#lastPages.clear()
    this.edition = new Edition([], [], [], true)
    this.#lookSoon()
  }

  #lookSoon(): void {
    this.#lookTimer ??= setTimeout(() => {
      this.#lookTimer = undefined
      this.#looking = this.#looking.then(() => this.#look()).catch((thrown) => this.#recover(thrown))
    }, settleMilliseconds)
  }

  async #look(): Promise<void> {
    this.#watcher.refresh()
    this.#watchTree(path.join(this.#root, 'lessons'), /^[_.]|^node_modules$/)
    try {
      const digests = this.#project?.fingerprints.digests
      const project = await openProject(this.#root, digests && { digests, lessons: {} })
      this.#project = project
      this.#projectFaults = []
      this.#watch(project.configInputs)
      // Which files plugins and other processes read is not known.
      if (project.hasPlugins || this.#lessons.hasOpaque) this.#watchTree(this.#root, /^\.|^node_modules$/)
      for (const file of project.files) this.#watcher.add(path.join(this.#root, file))
      this.#lessons.update(project)
    } catch (thrown) {
      if (!(thrown instanceof CommandError)) throw thrown
      this.#projectFaults = thrown.diagnostics
      if (thrown instanceof ConfigFailure) this.#watch(thrown.inputs)
    }
    this.#publishSoon()
  }

  #accept(outcome: Outcome): void {
    this.#watch(outcome.made.inputs)
    this.#events.made(outcome)
    this.#publishSoon()
  }

  #publishSoon(): void {
    if (this.#lessons.isBusy) this.#publishTimer ??= setTimeout(() => this.#publish(), busyMilliseconds)
    else this.#publish()
  }

  #publish(): void {
    clearTimeout(this.#publishTimer)
    this.#publishTimer = undefined
    try {
      this.edition = this.#assemble()
      this.#events.published(this.edition)
    } catch (thrown) {
      this.#recover(thrown)
    }
  }

  /** A file can go between being seen and being read, as when an editor saves by renaming. */
  #recover(thrown: unknown): void {
    if ((thrown as NodeJS.ErrnoException).code === 'ENOENT') this.#lookSoon()
    else this.#events.crashed(thrown)
  }

  #assemble(): Edition {
    const project = this.#project
    const files = project?.files ?? []
    const lessons = files.flatMap((file) => this.#withLastPage(file) ?? [])
    this.#products.keepOnly(files)
    const assembly = project && assemble(project, lessons, this.#products)
    this.#watch(assembly?.inputs ?? [])
    const faults = [
      ...this.#projectFaults,
      ...lessons.flatMap(({ diagnostics }) => diagnostics),
      ...(assembly?.diagnostics ?? []),
    ]
    return new Edition(assembly?.site ?? [], lessons, faults, this.#lessons.isBusy || this.#lookTimer !== undefined)
  }

  #withLastPage(file: string): MadeLesson | undefined {
    const made = this.#lessons.made.get(file)
    const page = made?.page ?? this.#lastPages.get(file)
    if (page) this.#lastPages.set(file, page)
    if (made) return { ...made, page }
    return page && { file, digest: '', key: '', inputs: [], draft: page.summary.draft, diagnostics: [], page }
  }

  #watch(inputs: Input[]): void {
    for (const [kind, name] of inputs) {
      if (kind === 'packages') this.#watchPackages(name)
      if (kind === 'env' || kind === 'process' || kind === 'packages') continue
      const file = path.resolve(this.#root, name)
      if (kind === 'tree') this.#watchTree(file)
      else this.#watcher.add(file, kind === 'entries')
    }
  }

  #watchPackages(name: string): void {
    if (this.#watchedPackages.has(name)) return
    this.#watchedPackages.add(name)
    this.#watch(new PackageLists(new Cache(this.#root)).read(name) ?? [])
  }

  #watchTree(folder: string, skipped?: RegExp, depth = 0): void {
    this.#watcher.add(folder, true)
    // A link may lead back to a folder above it.
    if (!statOf(folder)?.isDirectory() || depth > 12) return
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      if (entry.isFile() || skipped?.test(entry.name)) continue
      const inner = path.join(folder, entry.name)
      if (statOf(inner)?.isDirectory()) this.#watchTree(inner, skipped, depth + (entry.isSymbolicLink() ? 4 : 0))
    }
  }
}
