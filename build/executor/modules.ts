// The module host: what `import` means to code that esbuild has bundled, wherever that code runs.
import { UserError } from '../shared/user-error.ts'
import type { Module } from './compile/runtime.ts'
import type { FileFrame } from './program.ts'

/** By specifier, a function that evaluates the module on its first call. */
export type Loaders = Record<string, () => Promise<Module>>

/** What a bundle's code evaluates to. It calls `require` for optional packages that the bundler did not find. */
export type BundleFunction = (api: BundleApi, require: (specifier: string) => unknown) => Loaders

/** What bundled code calls in place of the things that depend on where it runs. Files are relative to the project. */
export interface BundleApi {
  /** The `showwork` module. */
  kit: object
  /** One of Node's modules. */
  builtin(name: string): unknown
  meta(file: string): ImportMeta
  require(file: string): (specifier: string) => unknown
  /** A file's `import()`, for specifiers that it computes. */
  importFrom(file: string): (specifier: unknown) => Promise<Module>
}

/** A specifier that could not be bundled. That is an error only once it is imported. */
export type ImportError = [specifier: string, cause: { message: string; remedy: string; frames?: FileFrame[] }]

export interface Bundle {
  evaluate(api: BundleApi): Loaders
  errors?: ImportError[]
}

/** What differs between a runner, the config, a browser and an export. */
export interface ModuleHome extends Pick<BundleApi, 'builtin' | 'meta' | 'require'> {
  kit(): object
  /** A name that is the same for all specifiers of one module, such as its absolute path. */
  resolve(specifier: string, importer: string): string
  importUnbundled(specifier: string, importer: string): Module | Promise<Module>
  /** For a home that bundles on demand, and then calls `add`. */
  beforeImport?(specifier: string, importer: string): Promise<void>
  /** Adds the place of an `ImportError` to its stack trace. */
  withFrames?(error: UserError, frames: FileFrame[]): UserError
}

/** One run's own instances of the helper files and packages that a file imports. */
export class Modules {
  readonly meta: ImportMeta
  readonly #home: ModuleHome
  readonly #file: string
  readonly #loaders = new Map<string, Loaders[string]>()
  #unevaluated: Bundle | undefined

  /** `file` is the lesson or the config. Its `bundle` may be large, so it is evaluated only when an import needs it. */
  constructor(home: ModuleHome, file: string, bundle?: Bundle) {
    this.#home = home
    this.#file = file
    this.#unevaluated = bundle
    this.meta = home.meta(file)
  }

  async import(specifier: string, importer: string = this.#file): Promise<Module> {
    await this.#home.beforeImport?.(specifier, importer)
    if (specifier === 'showwork') return this.#home.kit() as Module
    if (this.#unevaluated) this.add(this.#unevaluated, this.#file)
    this.#unevaluated = undefined
    const load = this.loaderOf(specifier, importer)
    // Without `await`, an async stack trace would not reach the importer.
    return await (load ? load() : this.#home.importUnbundled(specifier, importer))
  }

  loaderOf(specifier: string, importer: string): Loaders[string] | undefined {
    return this.#loaders.get(this.#home.resolve(specifier, importer))
  }

  /** Adds a bundle whose specifiers are those of `importer`. */
  add({ evaluate, errors = [] }: Bundle, importer: string): void {
    const { kit, builtin, meta, require, resolve, withFrames = (error) => error } = this.#home
    const importFrom = (file: string) => (specifier: unknown) => this.import(String(specifier), file)
    for (const [specifier, load] of Object.entries(evaluate({ kit: kit(), builtin, meta, require, importFrom }))) {
      this.#loaders.set(resolve(specifier, importer), load)
    }
    for (const [specifier, { message, remedy, frames = [] }] of errors) {
      this.#loaders.set(resolve(specifier, importer), async () => {
        throw withFrames(new UserError(message, remedy), frames)
      })
    }
  }
}
