import { type FSWatcher, watch } from 'node:fs'
import path from 'node:path'
import { realPathOf, statOf } from '../shared/paths.ts'

interface Watched {
  watcher: FSWatcher | undefined
  /** A folder that is replaced needs a new watcher. */
  identity: string | undefined
  /** The entries that matter, or all of them. */
  names: Set<string>
  isWhole: boolean
}

/**
 * Rings when something may have changed; fingerprints decide what has. It watches folders and not files, so it also
 * sees a file appear, or be replaced by an editor that saves by renaming.
 */
export class Watcher {
  readonly #ring: () => void
  readonly #folders = new Map<string, Watched>()
  readonly #known = new Set<string>()

  constructor(ring: () => void) {
    this.#ring = ring
  }

  /** Watches an absolute path, which need not exist. It rings for a new one, which may have changed since its use. */
  add(file: string, withEntries = false): void {
    const key = `${withEntries} ${file}`
    if (this.#known.has(key)) return
    this.#known.add(key)
    for (const route of new Set([file, realPathOf(file)])) {
      if (withEntries) this.#folder(route).isWhole = true
      for (let entry = route; entry !== path.dirname(entry); entry = path.dirname(entry)) {
        const { names } = this.#folder(path.dirname(entry))
        if (names.has(path.basename(entry))) break
        names.add(path.basename(entry))
      }
    }
    this.#ring()
  }

  /** Follows folders that have appeared or been replaced. To be called before looking for changes. */
  refresh(): void {
    for (const [folder, watched] of this.#folders) this.#attach(folder, watched)
  }

  #folder(folder: string): Watched {
    const known = this.#folders.get(folder)
    if (known) return known
    const watched: Watched = { watcher: undefined, identity: undefined, names: new Set(), isWhole: false }
    this.#folders.set(folder, watched)
    this.#attach(folder, watched)
    return watched
  }

  #attach(folder: string, watched: Watched): void {
    const stats = statOf(folder)
    const identity = stats?.isDirectory() ? `${stats.ino} ${stats.birthtimeMs}` : undefined
    if (identity === watched.identity) return
    watched.watcher?.close()
    Object.assign(watched, { identity, watcher: undefined })
    if (!identity) return
    try {
      watched.watcher = watch(folder, (event, name) => {
        if (name !== null && !watched.isWhole && !watched.names.has(name) && name !== path.basename(folder)) return
        // A link may lead somewhere new now.
        if (event === 'rename' && name !== null) this.#forgetLinks(path.join(folder, name))
        this.#ring()
      }).on('error', this.#ring)
    } catch (thrown) {
      // A folder above the project may be closed to us, and one may have gone since it was seen.
      if (!/^(?:EACCES|EPERM|ENOENT)$/.test((thrown as NodeJS.ErrnoException).code ?? '')) throw thrown
    }
  }

  #forgetLinks(file: string): void {
    if (realPathOf(file) !== file) this.#known.clear()
  }
}
