import path from 'node:path'
import { projectPath } from '../../../shared/paths.ts'
import type { Module } from '../../compile/runtime.ts'
import { type BundleApi, type Loaders, type ModuleHome, Modules } from '../../modules.ts'
import type { Need } from '../../program.ts'
import { isPath, namespaceOf, needsBundle, nodeHome, withoutFileUrl } from '../module-home.ts'
import type { Job } from '../protocol.ts'
import { builtin, observeRequire } from './builtins.ts'
import { bundleFunction } from './bundle-scripts.ts'
import { ask } from './channel.ts'
import { loadDrawing } from './drawing.ts'
import { observed } from './observe.ts'
import { session } from './session.ts'
import { withFrames } from './stack.ts'

type NoteNeed = (kind: Need['kind'], name: string) => void

/** A runner has the command bundle each module when it is first asked for, and notes it among the run's needs. */
export class RunnerModules extends Modules {
  readonly #job: Job
  readonly #home: ModuleHome
  readonly #need: NoteNeed

  constructor(job: Job, kit: () => object, need: NoteNeed) {
    const home = runnerHome(job.root, kit, need)
    super(home, job.file)
    this.#job = job
    this.#home = home
    this.#need = need
  }

  /** Bundles the cells' imports together, so that they share whatever they both import. */
  prepare(specifiers: string[]): Promise<void> {
    const paths = specifiers.filter((specifier) => !specifier.startsWith('file:'))
    return this.#load(paths, this.#job.file, this.#job.preloaded)
  }

  override async import(given: string, importer: string = this.#job.file): Promise<Module> {
    const specifier = withoutFileUrl(given)
    await this.#load([specifier], importer)
    return await super.import(specifier, importer)
  }

  async #load(specifiers: string[], importer: string, preloaded: string[] = []): Promise<void> {
    const lessonFolder = path.dirname(this.#job.file)
    const folder = path.resolve(this.#job.root, path.dirname(importer))
    for (const specifier of specifiers) {
      const isElsewhere = path.isAbsolute(specifier) || (folder !== lessonFolder && specifier.startsWith('.'))
      this.#need('import', isElsewhere ? `./${projectPath(lessonFolder, path.resolve(folder, specifier))}` : specifier)
    }
    if (specifiers.includes('showwork')) await loadDrawing()
    const wanted = [...new Set([...specifiers, ...preloaded])].filter(
      (specifier) => needsBundle(specifier) && !this.loaderOf(specifier, importer),
    )
    if (wanted.length === 0) return

    const { id, code, usesKit, errors, aliases } = ask('bundle', { specifiers: wanted, folder })
    if (usesKit) await loadDrawing()
    const evaluate = (api: BundleApi): Loaders => {
      const loaders = bundleFunction(id, code)(api, (specifier) => this.#home.require(importer)(specifier))
      const own = Object.entries(loaders).map(([specifier, load]) => [specifier, () => whileImporting(specifier, load)])
      const shared = aliases.map(([specifier, file]) => [specifier, this.loaderOf(file, this.#job.file)])
      return Object.fromEntries([...own, ...shared])
    }
    this.add({ evaluate, errors }, importer)
  }
}

function runnerHome(root: string, kit: () => object, need: NoteNeed): ModuleHome {
  const node = nodeHome(root)
  return {
    kit,
    withFrames,
    // A package's name may mean another copy of it in each folder.
    resolve: (specifier, importer) =>
      isPath(specifier) ? node.resolve(specifier, importer) : `${node.resolve('.', importer)} ${specifier}`,
    importUnbundled: (name) => namespaceOf(builtin(name)),
    builtin(name) {
      need('builtin', name)
      return builtin(name)
    },
    meta(file) {
      const meta = node.meta(file)
      return { ...meta, resolve: observed(meta.resolve, observeRequire) }
    },
    require(file) {
      observeRequire()
      return node.require(file)
    },
  }
}

/** So that the reason why a lesson cannot be cached names the import that is to blame. */
async function whileImporting(specifier: string, load: Loaders[string]): Promise<Module> {
  const current = session()
  if (current) current.importing = specifier
  try {
    return await load()
  } finally {
    if (current) current.importing = undefined
  }
}
