import path from 'node:path'
import type { Bundled } from '../../executor/node/bundling/bundle.ts'
import { installedPackageOf, manifestOf } from '../../shared/packages.ts'
import { ancestorsOf, isOutside, projectPath, realPathOf } from '../../shared/paths.ts'

/** Whether `other` really lies in the installed package that `file` belongs to. Both are relative to the project. */
export function isInSamePackage(root: string, file: string, other: string): boolean {
  const folder = installedPackageOf(file)?.folder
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
      const { name } = manifestOf(folder)
      if (!name) continue
      // A package that holds the project itself would make everything in it publishable.
      if (isOutside(projectPath(folder, root))) packages.set(projectPath(root, folder), name)
      break
    }
  }
  return packages
}
