// Libraries that few runs reach are compiled as parts of their own. Code that imports one gets proxies, which ask the
// worker for the part on first use.
import path from 'node:path'
import type { Plugin } from 'esbuild'
import { libraryParts } from '../build/package/entries.ts'
import { findPackage } from '../build/shared/packages.ts'

/** Every name is a function or a class. Importing one that is not listed fails the compile. */
function proxies(part: string, names: string[]): string {
  return `const proxy = (name) => {
      const real = () => getPart('${path.basename(part, '.js')}')[name]
      return new Proxy(function () {}, {
        apply: (_, self, values) => real().apply(self, values),
        construct: (_, values) => new (real())(...values),
        get: (_, key) => real()[key],
      })
    }
    export const ${names.map((name) => `${name} = proxy('${name}')`).join()}`
}

/** Gives the bundle proxies in place of those libraries. */
export const withLibraryProxies: Plugin = {
  name: 'library-proxies',
  setup(bundler) {
    const namespace = 'proxies'
    for (const [part, { libraries }] of Object.entries(libraryParts)) {
      for (const [library, names] of Object.entries(libraries)) {
        const filter = new RegExp(`^${library}$`)
        bundler.onResolve({ filter }, () => ({ path: library, namespace, sideEffects: false }))
        bundler.onLoad({ filter, namespace }, () => ({ contents: proxies(part, names.split(' ')) }))
      }
    }
  },
}

/** Makes the name of one of `libraryParts` an entry point. */
export const withLibraryEntries: Plugin = {
  name: 'library-entries',
  setup(bundler) {
    const namespace = 'part'
    bundler.onResolve({ filter: /^/ }, ({ kind, path }) => (kind === 'entry-point' ? { path, namespace } : undefined))
    for (const [part, { user, libraries }] of Object.entries(libraryParts)) {
      const lines = Object.entries(libraries).map(([from, names]) => `export { ${names.split(' ')} } from '${from}'`)
      bundler.onLoad({ filter: new RegExp(`${part}$`), namespace }, () => ({
        contents: lines.join('\n'),
        // Several versions of a library may be installed.
        resolveDir: user ? findPackage(user, process.cwd()) : process.cwd(),
      }))
    }
  },
}
