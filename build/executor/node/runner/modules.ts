import path from 'node:path'
import { projectPath } from '../../../shared/paths.ts'
import type { Module } from '../../compile/runtime.ts'
import { type BundleApi, type Loaders, type ModuleHome, Modules } from '../../modules.ts'
import type { Need } from '../../program.ts'
import { isLessonSpecifier } from '../../sharing.ts'
import { isPath, namespaceOf, needsBundle, nodeHome, withoutFileUrl } from '../module-home.ts'
import type { Job } from '../protocol.ts'
import { builtin, observeRequire } from './builtins.ts'
import { bundleFunction } from './bundle-scripts.ts'
import { ask } from './channel.ts'
import { loadDrawing } from './drawing.ts'
import { observed } from './observe.ts'
import { session } from './session.ts'
import { withFrames } from './stack.ts'

/**
 * A runner has the command bundle each module when it is first asked for, and notes it among the run's needs. `prepare`
 * takes the cells' own imports, and bundles them together so that they share whatever they both import.
 */
export function runnerModules(
  job: Job,
  kit: () => object,
  need: (kind: Need['kind'], name: string) => void,
): { modules: Modules; prepare(specifiers: string[]): Promise<void> } {
  const node = nodeHome(job.root)
  const lessonFolder = path.dirname(job.file)
  const folderOf = (file: string): string => node.resolve('.', file)
  const home: ModuleHome = {
    kit,
    withFrames,
    // A package's name may mean another copy of it in each folder.
    resolve: (specifier, importer) =>
      isPath(withoutFileUrl(specifier)) ? node.resolve(specifier, importer) : `${folderOf(importer)} ${specifier}`,
    beforeImport: (specifier, importer) => load([withoutFileUrl(specifier)], importer),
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
  const modules = new Modules(home, job.file)

  async function load(given: string[], importer: string, preloaded: string[] = []): Promise<void> {
    const folder = folderOf(importer)
    const specifiers = given.filter((each) => !isLessonSpecifier(each) || !modules.loaderOf(each, importer))
    for (const specifier of specifiers) {
      const isElsewhere = path.isAbsolute(specifier) || (folder !== lessonFolder && specifier.startsWith('.'))
      need('import', isElsewhere ? `./${projectPath(lessonFolder, path.resolve(folder, specifier))}` : specifier)
    }
    if (specifiers.includes('showwork')) await loadDrawing()
    const wanted = [...new Set([...specifiers, ...preloaded])].filter(
      (specifier) => needsBundle(specifier) && !modules.loaderOf(specifier, importer),
    )
    if (wanted.length === 0) return

    const { id, code, usesKit, errors, aliases } = ask({ type: 'bundle', specifiers: wanted, folder })
    if (usesKit) await loadDrawing()
    const evaluate = (api: BundleApi): Loaders => {
      const loaders = bundleFunction(id, code)(api, (specifier) => home.require(importer)(specifier))
      const own = Object.entries(loaders).map(([specifier, each]) => [specifier, () => whileImporting(specifier, each)])
      const shared = aliases.map(([specifier, file]) => [specifier, modules.loaderOf(file, job.file)])
      return Object.fromEntries([...own, ...shared])
    }
    modules.add({ evaluate, errors }, importer)
  }

  // A file URL may be invalid, which must be an error of the cell that imports it.
  const isNoUrl = (specifier: string): boolean => !specifier.startsWith('file:')
  return { modules, prepare: (specifiers) => load(specifiers.filter(isNoUrl), job.file, job.preloaded) }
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
