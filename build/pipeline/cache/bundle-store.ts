import fs from 'node:fs'
import path from 'node:path'
import type { StoredBundles } from '../../executor/node/bundler.ts'
import type { Bundled } from '../../executor/node/bundling/bundle.ts'
import { statOf } from '../../shared/paths.ts'
import { Cache } from './cache.ts'

/** A smaller bundle is made in not much more time than it takes to check its inputs. */
const leastStoredLength = 500_000
const mostStored = 10
const emptyMap = '{"version":3,"sources":[],"names":[],"mappings":""}'

type Entry = Omit<Bundled, 'map'> & { mapDigest: string }

/** The large bundles that were last used. A source map is an entry of its own, since only an error needs it. */
export class BundleStore implements StoredBundles {
  readonly #cache: Cache

  constructor(cache: Cache) {
    this.#cache = cache
  }

  read(key: string): Bundled | undefined {
    const name = Cache.nameOf('bundles', key)
    const entry = this.#cache.read<Entry>(name)
    if (!entry) return undefined
    const now = new Date()
    fs.utimes(path.join(this.#cache.folder, `${name}.json`), now, now, () => {})
    const get = (): string => this.#cache.read<[string]>(`${name}.map`, entry.mapDigest)?.[0] ?? emptyMap
    return Object.defineProperty(entry as Entry & Bundled, 'map', { get })
  }

  write(key: string, { map, ...bundle }: Bundled): void {
    if (bundle.code.length < leastStoredLength) return
    const name = Cache.nameOf('bundles', key)
    this.#cache.write(name, { ...bundle, mapDigest: this.#cache.write(`${name}.map`, [map]) })
    this.#prune(path.join(this.#cache.folder, path.dirname(name)))
  }

  #prune(folder: string): void {
    const files = statOf(folder)?.isDirectory() ? fs.readdirSync(folder) : []
    const idOf = (file: string): string => file.split('.')[0] as string
    const usedAt = (id: string): number => statOf(path.join(folder, `${id}.json`))?.mtimeMs ?? 0
    const old = [...new Set(files.map(idOf))].sort((a, b) => usedAt(b) - usedAt(a)).slice(mostStored)
    for (const file of files) if (old.includes(idOf(file))) fs.rm(path.join(folder, file), { force: true }, () => {})
  }
}
