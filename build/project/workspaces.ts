import { readFileSync } from 'node:fs'
import path from 'node:path'
import { ancestorsOf, projectPath, realPathOf } from '../executor/host/inputs.ts'
import type { Bundled } from '../executor/host/modules/bundle.ts'
import { isOutside } from './linked-folders.ts'

const packageFolder = /^(?:.*\/)?node_modules\/((?:@[^/]+\/)?[^/]+)/

/** The name of the installed package that a file belongs to. */
export function installedPackageOf(file: string): string | undefined {
  return packageFolder.exec(file)?.[1]
}

/** Whether `other` really lies in the installed package that `file` belongs to. Both are relative to the project. */
export function isInSamePackage(root: string, file: string, other: string): boolean {
  const [folder] = packageFolder.exec(file) ?? []
  if (!folder) return false
  return !isOutside(projectPath(realPathOf(path.join(root, folder)), realPathOf(path.join(root, other))))
}

/**
 * The packages of a bundle that are imported by name but live outside both the project and `node_modules`, as the
 * siblings in a workspace do. It maps each one's folder, relative to the project, to its name.
 */
export function workspacePackages(root: string, { entries, sources }: Bundled): Map<string, string> {
  const imported = Object.values(sources).flatMap(({ imports }) => imports.map((each) => [each.original, each.path]))
  const packages = new Map<string, string>()
  for (const [specifier = '', file = ''] of [...Object.entries(entries), ...imported]) {
    const isByName = /^[@\w]/.test(specifier) && !path.isAbsolute(specifier)
    if (!isByName || !isOutside(file) || installedPackageOf(file)) continue
    for (const folder of ancestorsOf(path.resolve(root, file))) {
      const name = nameOfPackageIn(folder)
      if (!name) continue
      // A package that holds the project itself would make everything in it publishable.
      if (isOutside(projectPath(folder, root))) packages.set(projectPath(root, folder), name)
      break
    }
  }
  return packages
}

function nameOfPackageIn(folder: string): string | undefined {
  try {
    return JSON.parse(readFileSync(path.join(folder, 'package.json'), 'utf8')).name
  } catch {
    return undefined
  }
}
