import path from 'node:path'
import type { Stored } from '../../executor/node/protocol.ts'
import type { Input } from '../../shared/inputs.ts'
import { Cache } from './cache.ts'

export interface CellEntry {
  /** A digest of the cell and those above it. */
  key: string
  /** What they read and imported. */
  inputs: Input[]
  /** The name of the file that has its variables. */
  name: string
  stored: Stored
}

/** One lesson's cached cells, in a folder of the cache: an index with an entry for each in order, and their variables. */
export class CellStore {
  readonly #cache: Cache
  readonly #name: string
  readonly #folder: string

  constructor(cache: Cache, lessonFile: string) {
    this.#cache = cache
    this.#name = Cache.nameOf('cells', lessonFile)
    this.#folder = path.join(cache.folder, this.#name)
  }

  read(): CellEntry[] {
    return this.#cache.read<CellEntry[]>(`${this.#name}/index`) ?? []
  }

  write(entries: CellEntry[]): void {
    this.#cache.write(`${this.#name}/index`, entries)
  }

  fileOf(name: string): string {
    return path.join(this.#folder, name)
  }

  /** Removes the files that the index does not name. */
  prune(): void {
    this.#cache.keepOnly(this.#name, ['index', ...this.read().map(({ name }) => name)])
  }
}
