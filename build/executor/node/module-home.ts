import { createRequire, isBuiltin } from 'node:module'
import path from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'
import type { Module } from '../compile/runtime.ts'
import type { ModuleHome } from '../modules.ts'

/** The part of a `ModuleHome` that is the same wherever there is a file system. `root` is the project's folder. */
export function nodeHome(root: string): Pick<ModuleHome, 'builtin' | 'meta' | 'require' | 'resolve'> {
  const require = (file: string): NodeJS.Require => createRequire(path.resolve(root, file))
  return {
    require,
    builtin: (name) => require('index.js')(name),
    meta: (file) => metaOf(path.resolve(root, file)),
    resolve(given, importer) {
      const specifier = withoutFileUrl(given)
      return isPath(specifier) ? path.resolve(root, path.dirname(importer), specifier) : specifier
    },
  }
}

/** Whether it is a helper file or a package, and neither the kit nor one of Node's modules. */
export const needsBundle = (specifier: string): boolean =>
  specifier !== 'showwork' && !specifier.startsWith('node:') && !isBuiltin(specifier)

export const isPath = (specifier: string): boolean => specifier.startsWith('.') || path.isAbsolute(specifier)

export const withoutFileUrl = (specifier: string): string =>
  specifier.startsWith('file:') ? fileURLToPath(specifier) : specifier

function metaOf(filename: string): ImportMeta {
  const url = pathToFileURL(filename).href
  function resolve(specifier: string): string {
    if (/^(?:\.{0,2}\/|\w+:)/.test(specifier)) return new URL(specifier, url).href
    return pathToFileURL(createRequire(filename).resolve(specifier)).href
  }
  return { url, filename, dirname: path.dirname(filename), resolve }
}

/** What `import` gives for one of Node's modules. It has getters, so that only what is used is loaded or observed. */
export function namespaceOf(exports: unknown): Module {
  const getters = Object.keys(exports as object).map((name) => [
    name,
    { get: () => Reflect.get(exports as object, name), enumerable: true },
  ])
  return Object.create(null, { ...Object.fromEntries(getters), default: { value: exports, enumerable: true } })
}
