import path from 'node:path'
import type { Input } from '../../shared/inputs.ts'
import { installedPackageOf } from '../../shared/packages.ts'
import { projectPath } from '../../shared/paths.ts'
import type { Frame } from '../program.ts'
import type { Bundled, Folders } from './bundling/bundle.ts'
import { isSourceFile } from './bundling/names.ts'
import type { Platform } from './bundling/plugin.ts'

/** Bundles that outlive the command. It may decline to keep one. */
export interface StoredBundles {
  read(key: string): Bundled | undefined
  write(key: string, bundle: Bundled): void
}

/** Bundles from earlier states of the project. */
export interface EarlierBundles {
  stored?: StoredBundles
  /** Those of this command, the least recently used first. */
  bundles: Map<string, Promise<Bundled>>
  isUnchanged(inputs: Input[]): boolean
}

const mostKept = 50

/** Bundles each set of imports once. Use one for each state of the project, since it does not notice that files change. */
export class Bundler {
  readonly #root: string
  readonly #earlier: EarlierBundles | undefined
  readonly #bundles = new Map<string, Promise<Bundled>>()

  constructor(root: string, earlier?: EarlierBundles) {
    this.#root = root
    this.#earlier = earlier
  }

  bundle(specifiers: string[], folders: Folders, platform: Platform): Promise<Bundled> {
    const key = JSON.stringify([platform, folders, specifiers.toSorted()])
    const make = async (): Promise<Bundled> =>
      (await import('./bundling/bundle.ts')).bundleModules(specifiers.toSorted(), folders, this.#root, platform)
    const bundle = this.#bundles.get(key) ?? (this.#earlier ? keptOrMade(this.#earlier, key, make) : make())
    this.#bundles.set(key, bundle)
    return bundle
  }
}

function keptOrMade(earlier: EarlierBundles, key: string, make: () => Promise<Bundled>): Promise<Bundled> {
  const { bundles, stored, isUnchanged } = earlier
  async function ifCurrent(kept: Bundled | undefined): Promise<Bundled> {
    // After an error, the inputs may lack the file whose change would mend it.
    if (kept?.errors.length === 0 && isUnchanged(kept.inputs)) return kept
    const made = await make()
    if (made.errors.length === 0) stored?.write(key, made)
    return made
  }
  const bundle = bundles.get(key)?.then(ifCurrent, make) ?? ifCurrent(stored?.read(key))
  bundles.delete(key)
  bundles.set(key, bundle)
  for (const old of [...bundles.keys()].slice(0, -mostKept)) bundles.delete(old)
  return bundle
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
