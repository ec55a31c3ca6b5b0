import fs from 'node:fs'
import path from 'node:path'

export const cacheFolder = '.showwork'

/** Where version managers and actions/setup-node look for a project's version of Node. */
export const nodeVersionFiles = ['.node-version', '.nvmrc']

/** `file`, and each folder above it. */
export function ancestorsOf(file: string): string[] {
  const parent = path.dirname(file)
  return parent === file ? [file] : [file, ...ancestorsOf(parent)]
}

/** The first of `names` that is in `folder` or, failing that, in the closest folder above it. */
export function nearestFile(folder: string, names: string[]): string | undefined {
  return ancestorsOf(path.resolve(folder))
    .flatMap((ancestor) => names.map((name) => path.join(ancestor, name)))
    .find((file) => fs.existsSync(file))
}

/** `file` relative to the project, with `/`. */
export function projectPath(root: string, file: string): string {
  return path.relative(root, file).replaceAll(path.sep, '/') || '.'
}

/** Whether a relative path leaves the folder that it starts from. */
export const isOutside = (file: string): boolean => file.split('/')[0] === '..' || path.isAbsolute(file)

export function statOf(file: string): fs.Stats | undefined {
  try {
    return fs.statSync(file, { throwIfNoEntry: false })
  } catch {
    return undefined
  }
}

/** Resolves symlinks in as much of an absolute path as exists. */
export function realPathOf(file: string): string {
  try {
    return fs.realpathSync.native(file)
  } catch {
    const folder = path.dirname(file)
    return folder === file ? file : path.join(realPathOf(folder), path.basename(file))
  }
}
