import { createRequire, isBuiltin } from 'node:module'
import path from 'node:path'
import { fileURLToPath } from 'node:url'
import { projectPath } from '../../../shared/paths.ts'
import { UserError } from '../../../shared/user-error.ts'
import type { Module } from '../../compile/runtime.ts'
import type { Need } from '../../program.ts'
import { metaFor } from '../modules/meta.ts'
import type { Job, Loaders, ModuleHost, Questions } from '../protocol.ts'
import { builtin, observeRequire } from './builtins.ts'
import { ask } from './channel.ts'
import { loadDrawing } from './drawing.ts'
import { observed } from './observe.ts'
import { scriptOf } from './scripts.ts'
import { session } from './session.ts'
import { withFrames } from './stack.ts'

const needsBundle = (specifier: string): boolean =>
  specifier !== 'showwork' && !specifier.startsWith('node:') && !isBuiltin(specifier)

/** One lesson's own instances of the helper files and packages that it imports. */
export class Modules {
  readonly #job: Job
  readonly #kit: () => object
  readonly #need: (kind: Need['kind'], name: string) => void
  readonly #loaders = new Map<string, () => Promise<Module>>()

  constructor(job: Job, kit: () => object, need: (kind: Need['kind'], name: string) => void) {
    this.#need = need
    this.#job = job
    this.#kit = kit
  }

  /** Modules that are loaded together share whatever they both import. */
  async load(specifiers: string[], folder: string, preloaded: string[] = []): Promise<void> {
    const home = path.dirname(this.#job.file)
    for (const specifier of specifiers) {
      const isElsewhere = path.isAbsolute(specifier) || (folder !== home && specifier.startsWith('.'))
      this.#need('import', isElsewhere ? `./${projectPath(home, path.resolve(folder, specifier))}` : specifier)
    }
    if (specifiers.includes('showwork')) await loadDrawing()
    const wanted = [...new Set([...specifiers, ...preloaded])].filter(
      (specifier) => needsBundle(specifier) && !this.#loaders.has(keyOf(specifier, folder)),
    )
    if (wanted.length === 0) return
    const bundle = ask('bundle', { specifiers: wanted, folder })
    if (bundle.usesKit) await loadDrawing()
    const loaders = this.#evaluate(bundle, folder)
    for (const specifier of wanted) {
      const load = async (): Promise<Module> => {
        const failure = Object.hasOwn(bundle.failures, specifier) ? bundle.failures[specifier] : undefined
        if (failure) throw withFrames(new UserError(failure.message, failure.remedy), failure.frames)
        return await whileImporting(specifier, loaders[specifier] as Loaders[string])
      }
      const known = Object.hasOwn(bundle.preloaded, specifier) ? bundle.preloaded[specifier] : undefined
      this.#loaders.set(keyOf(specifier, folder), (known && this.#loaders.get(keyOf(known, home))) || load)
    }
  }

  async import(given: string, folder: string): Promise<Module> {
    const specifier = given.startsWith('file:') ? fileURLToPath(given) : given
    await this.load([specifier], folder)
    if (needsBundle(specifier)) return await (this.#loaders.get(keyOf(specifier, folder)) as Loaders[string])()
    return specifier === 'showwork' ? (this.#kit() as Module) : namespaceOf(builtin(specifier) as object)
  }

  #evaluate({ id, code }: Questions['bundle']['answer'], folder: string): Loaders {
    const absolute = (file: string): string => path.resolve(this.#job.root, file)
    const host: ModuleHost = {
      kit: this.#kit(),
      builtin: (name) => {
        this.#need('builtin', name)
        return builtin(name)
      },
      meta: (file) => observedMeta(absolute(file)),
      require: (file) => observedRequire(absolute(file)),
      importFrom: (file) => (specifier) => this.import(String(specifier), path.dirname(absolute(file))),
    }
    // The bundler leaves a `require` in place where it is of an optional package that is missing.
    const require = (specifier: string): unknown => observedRequire(path.join(folder, 'index.js'))(specifier)
    return scriptOf(id, code)?.runInThisContext()(host, require)
  }
}

function keyOf(specifier: string, folder: string): string {
  return specifier.startsWith('.') ? path.resolve(folder, specifier) : `${folder} ${specifier}`
}

async function whileImporting(specifier: string, load: Loaders[string]): Promise<Module> {
  const current = session()
  if (current) current.importing = specifier
  try {
    return await load()
  } finally {
    if (current) current.importing = undefined
  }
}

export function observedMeta(file: string): ImportMeta {
  const meta = metaFor(file)
  return { ...meta, resolve: observed(meta.resolve, observeRequire) }
}

function observedRequire(file: string): NodeJS.Require {
  observeRequire()
  return createRequire(file)
}

/** Getters, so that only what the lesson uses is loaded or counted as used. */
function namespaceOf(exports: object): Module {
  const getters = Object.keys(exports).map((name) => [
    name,
    { get: () => Reflect.get(exports, name), enumerable: true },
  ])
  return Object.create(null, { ...Object.fromEntries(getters), default: { value: exports, enumerable: true } })
}
