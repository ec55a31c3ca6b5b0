import type { Plugin } from 'esbuild'
import type { InputLog } from '../../../shared/inputs.ts'
import { ENTRY } from './names.ts'
import { noteResolution } from './resolution.ts'

/** Resolves from `folder` those of the cells' own imports that cannot be found in the usual way. */
export function fallbackPlugin(folder: string, log: InputLog): Plugin {
  return {
    name: 'fallback',
    setup(build) {
      build.onResolve({ filter: /./ }, async ({ path: specifier, importer, kind, resolveDir }) => {
        if (!importer.endsWith(ENTRY)) return undefined
        if ((await build.resolve(specifier, { kind, resolveDir })).errors.length === 0) return undefined
        const found = await build.resolve(specifier, { kind, resolveDir: folder })
        noteResolution(log, specifier, folder, found.path || undefined)
        return found.errors.length === 0 ? { path: found.path } : undefined
      })
    },
  }
}
