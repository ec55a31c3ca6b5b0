import { digest } from '../../shared/digest.ts'
import { Cache } from './cache.ts'
import type { MadePage, Products } from './state.ts'

/** Thrown when the saved state refers to a cache entry that is gone. The scheduler then builds those lessons again. */
export class MissingProducts extends Error {}

/** Lessons' products: in memory if built or read in this process, else in the cache. */
export class ProductStore {
  readonly #cache: Cache
  readonly #persists: boolean
  readonly #held = new Map<string, { digest: string; products: Products }>()

  constructor(cache: Cache, persists: boolean) {
    this.#cache = cache
    this.#persists = persists
  }

  /** Returns their digest. */
  put(file: string, products: Products): string {
    const made = this.#persists
      ? this.#cache.write(Cache.nameOf('articles', file), products)
      : digest(JSON.stringify(products))
    this.#held.set(file, { digest: made, products })
    return made
  }

  get({ summary: { file }, digest: wanted }: MadePage): Products {
    const held = this.#held.get(file)
    if (held?.digest === wanted) return held.products
    const products = this.#cache.read<Products>(Cache.nameOf('articles', file), wanted)
    if (!products) throw new MissingProducts()
    this.#held.set(file, { digest: wanted, products })
    return products
  }

  keepOnly(files: string[]): void {
    const kept = new Set(files)
    for (const file of this.#held.keys()) if (!kept.has(file)) this.#held.delete(file)
  }
}
