import { existsSync, readFileSync, realpathSync } from 'node:fs'
import { createRequire } from 'node:module'
import path from 'node:path'

export interface Manifest {
  name?: string
  version?: string
  license?: unknown
  author?: string | { name?: string }
  packageManager?: string
  dependencies?: Record<string, string>
  devDependencies?: Record<string, string>
}

/** The `package.json` in `folder`. One that is missing or broken is empty. */
export function manifestOf(folder: string): Manifest {
  try {
    return JSON.parse(new TextDecoder().decode(readFileSync(path.join(folder, 'package.json')))) ?? {}
  } catch {
    return {}
  }
}

/** The installed package that a path, with `/`, lies in. `folder` is the start of that path. */
export function installedPackageOf(file: string): { name: string; folder: string } | undefined {
  const [folder, name] = /^(?:.*\/)?node_modules\/((?:@[^/]+\/)?[^@/][^/]*)/.exec(file) ?? []
  return folder && name ? { name, folder } : undefined
}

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
