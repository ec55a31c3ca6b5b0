import path from 'node:path'
import { installedPackageOf } from '../../shared/packages.ts'
import { projectPath } from '../../shared/paths.ts'
import type { Frame } from '../program.ts'
import type { Bundled, Folders } from './bundling/bundle.ts'
import { isSourceFile } from './bundling/names.ts'
import type { Platform } from './bundling/plugin.ts'

/** Bundles each set of imports once. Use one for each build, since it does not notice that files change. */
export class Bundler {
  readonly #root: string
  readonly #bundles = new Map<string, Promise<Bundled>>()

  constructor(root: string) {
    this.#root = root
  }

  bundle(specifiers: string[], folders: Folders, platform: Platform): Promise<Bundled> {
    const key = JSON.stringify([platform, folders, specifiers.toSorted()])
    const make = async (): Promise<Bundled> =>
      (await import('./bundling/bundle.ts')).bundleModules(specifiers.toSorted(), folders, this.#root, platform)
    const bundle = this.#bundles.get(key) ?? make()
    this.#bundles.set(key, bundle)
    return bundle
  }
}

/** Maps stack frames from bundles to the author's files, and drops those in packages. */
export async function inAuthorsFiles(frames: Frame[], bundles: Bundled[], root: string): Promise<Frame[]> {
  if (frames.every((frame) => 'cell' in frame)) return frames
  const { originalPositionFor, TraceMap } = await import('@jridgewell/trace-mapping')
  const maps = new Map(bundles.map(({ id, map }) => [id, new TraceMap(map)]))
  return frames.flatMap((frame): Frame[] => {
    if ('cell' in frame) return [frame]
    const map = maps.get(frame.file)
    const { line = 1, column = 1 } = frame
    const generated = { line, column: column - 1 }
    const found = map ? originalPositionFor(map, generated) : { source: frame.file, ...generated }
    if (found.source === null) return []
    const source = map ? decodeURIComponent(found.source) : found.source
    const file = projectPath(root, path.resolve(root, source))
    if (!isSourceFile(source) || installedPackageOf(file)) return []
    return [{ file, line: found.line, column: found.column + 1 }]
  })
}
