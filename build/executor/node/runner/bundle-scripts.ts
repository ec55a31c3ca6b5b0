import { Script } from 'node:vm'
import { installedPackageOf } from '../../../shared/packages.ts'
import type { BundleFunction } from '../../modules.ts'
import type { FileFrame } from '../../program.ts'

/** Bundles by id: compiled once a process, though evaluated once a lesson. */
const bundles = new Map<string, { script: Script; code: string; lines?: string[] }>()

/** The command sends `code` only the first time. */
export function bundleFunction(id: string, code: string | undefined): BundleFunction {
  if (code !== undefined) bundles.set(id, { script: new Script(code, { filename: id }), code })
  return bundles.get(id)?.script.runInThisContext()
}

export const bundleCode = (id: string): string | undefined => bundles.get(id)?.code

/** The installed package that a frame is in. esbuild starts each file's code with a comment that names it. */
export function packageOf({ file, line = 0 }: FileFrame): string | undefined {
  const bundle = bundles.get(file)
  if (!bundle) return installedPackageOf(file.replaceAll('\\', '/'))?.name
  bundle.lines ??= bundle.code.split('\n')
  for (let index = line - 1; index >= 0; index--) {
    const text = bundle.lines[index] ?? ''
    if (text.startsWith('// ')) return installedPackageOf(text.slice('// '.length))?.name
  }
  return undefined
}
