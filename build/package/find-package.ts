import { existsSync, realpathSync } from 'node:fs'
import { createRequire } from 'node:module'
import path from 'node:path'

/** Yarn's Plug'n'Play has no `node_modules`. It keeps packages in zip files, which it teaches Node's `fs` to read. */
export const usesPnp: boolean = 'pnp' in process.versions

/** The folder of the package that `name` means to the files in `folder`, which is absolute. */
export function findPackage(name: string, folder: string): string | undefined {
  const issuer = path.join(folder, 'index.js')
  const require = createRequire(issuer)
  if (usesPnp) {
    try {
      return path.resolve(require('pnpapi').resolveToUnqualified(name, issuer, { considerBuiltins: false }))
    } catch {
      return undefined
    }
  }
  // `require.resolve` refuses a package.json that the package does not export.
  const homes = require.resolve.paths(`${name}/package.json`)?.map((modules) => path.join(modules, name))
  const home = homes?.find((each) => existsSync(path.join(each, 'package.json')))
  return home && realpathSync(home)
}
