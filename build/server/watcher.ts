import { type FSWatcher, readdirSync, watch } from 'node:fs'
import path from 'node:path'
import { Cache } from '../pipeline/cache/cache.ts'
import { PackageLists } from '../pipeline/cache/package-lists.ts'
import { type Input, isFileInput } from '../shared/inputs.ts'
import { realPathOf, statOf } from '../shared/paths.ts'

interface Watched {
  watcher?: FSWatcher
  /** A folder that is replaced needs a new watcher. */
  identity?: string
  /** The entries that matter, or all of them. */
  names: Set<string>
  isWhole: boolean
}

/**
 * Calls `onChange` when something may have changed; fingerprints decide what has. It watches folders and not files, so it also
 * sees a file appear, or be replaced by an editor that saves by renaming.
 */
export class Watcher {
  readonly #root: string
  readonly #onChange: () => void
  readonly #folders = new Map<string, Watched>()
  readonly #known = new Set<string>()
  readonly #packageLists = new Set<string>()

  constructor(root: string, onChange: () => void) {
    this.#root = root
    this.#onChange = onChange
  }

  /** Watches an absolute path, which need not exist. A new one counts as a change, since it may have had one since its use. */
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
    this.#onChange()
  }

  addInputs(inputs: Input[]): void {
    for (const input of inputs) {
      const [kind, name] = input
      if (kind === 'tree') this.addTree(path.resolve(this.#root, name))
      else if (isFileInput(input)) this.add(path.resolve(this.#root, name), kind === 'entries')
      else if (kind === 'packages' && !this.#packageLists.has(name)) {
        this.#packageLists.add(name)
        this.addInputs(new PackageLists(new Cache(this.#root)).read(name) ?? [])
      }
    }
  }

  addTree(folder: string, isSkipped?: (name: string) => boolean, symlinks = 0): void {
    this.add(folder, true)
    // A symlink may lead back to a folder above it.
    if (!statOf(folder)?.isDirectory() || symlinks > 3) return
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      const inner = path.join(folder, entry.name)
      if (entry.isFile() || isSkipped?.(entry.name) || !statOf(inner)?.isDirectory()) continue
      this.addTree(inner, isSkipped, symlinks + Number(entry.isSymbolicLink()))
    }
  }

  /** Follows folders that have appeared or been replaced. To be called before looking for changes. */
  refresh(): void {
    for (const [folder, watched] of this.#folders) this.#attach(folder, watched)
  }

  #folder(folder: string): Watched {
    const known = this.#folders.get(folder)
    if (known) return known
    const watched: Watched = { names: new Set(), isWhole: false }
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
        const entry = path.join(folder, name ?? '')
        // A symlink may lead somewhere new now.
        if (event === 'rename' && realPathOf(entry) !== entry) this.#known.clear()
        this.#onChange()
      }).on('error', this.#onChange)
    } catch (thrown) {
      // A folder above the project may be unreadable, and one may have gone since it was seen.
      if (!/^(?:EACCES|EPERM|ENOENT)$/.test((thrown as NodeJS.ErrnoException).code ?? '')) throw thrown
    }
  }
}
