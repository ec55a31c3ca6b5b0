import { Bundler, type EarlierBundles } from '../../executor/node/bundler.ts'
import { BundleStore } from '../cache/bundle-store.ts'
import type { Project } from '../project.ts'
import { type CacheUse, runsAfresh } from '../running/cache-use.ts'

/** A bundler for each state of the project. They share the bundles whose inputs have not changed. */
export class Bundlers {
  readonly #bundles: EarlierBundles['bundles'] = new Map()

  for({ root, cache, fingerprints }: Project, use: CacheUse | undefined): Bundler {
    return new Bundler(root, {
      stored: runsAfresh(use) ? undefined : new BundleStore(cache),
      bundles: this.#bundles,
      isUnchanged: (inputs) => !fingerprints.firstChanged(inputs),
    })
  }
}
