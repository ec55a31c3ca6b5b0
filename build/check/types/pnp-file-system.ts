import { existsSync, readFileSync, statSync } from 'node:fs'
import path from 'node:path'
import { type FileSystemCallbacks, serverFS } from 'typescript/fs'
import { distFolder } from '../../package/dist.ts'
import { findPackage, installedPackageOf, usesPnp } from '../../shared/packages.ts'

/**
 * The native compiler knows neither Plug'n'Play nor zip files. So it reads through Node, and sees in every folder a
 * `node_modules` with the packages that Yarn allows there.
 */
export function pnpFileSystem(): FileSystemCallbacks | undefined {
  if (!usesPnp) return undefined
  const statOf = (file: string) => (existsSync(locate(file)) ? statSync(locate(file)) : undefined)
  return {
    directoryExists: (folder) => /\/node_modules(?:\/@[^/]+)?\/?$/.test(folder) || !!statOf(folder)?.isDirectory(),
    fileExists: (file) => !!statOf(file)?.isFile(),
    readFile: (file) => (locate(file).includes('.zip') ? readFileSync(locate(file), 'utf8') : serverFS.useOS),
    realpath: locate,
    getAccessibleEntries: serverFS.useOS,
    stat: serverFS.useOS,
    writeFile: serverFS.error,
    removeFile: serverFS.error,
  }
}

function locate(file: string): string {
  const installed = installedPackageOf(file)
  if (!installed || existsSync(installed.folder)) return file
  const { name } = installed
  const importer = installed.folder.slice(0, -`node_modules/${name}`.length)
  // Plot's types need those of D3, which Showwork depends on and Plot does not.
  const home = findPackage(name, importer) ?? (name.startsWith('@types/') ? findPackage(name, distFolder) : undefined)
  return home ? path.join(home, file.slice(installed.folder.length)) : file
}
