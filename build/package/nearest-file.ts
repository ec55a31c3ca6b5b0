import { existsSync } from 'node:fs'
import path from 'node:path'

/** The first of `names` that is in `folder` or, failing that, in the closest folder above it. */
export function nearestFile(folder: string, names: string[]): string | undefined {
  const found = names.map((name) => path.resolve(folder, name)).find((file) => existsSync(file))
  const parent = path.resolve(folder, '..')
  return found ?? (parent === path.resolve(folder) ? undefined : nearestFile(parent, names))
}

/** Where version managers and actions/setup-node look for a project's version of Node. */
export const nodeVersionFiles = ['.node-version', '.nvmrc']
