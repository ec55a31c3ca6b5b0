import fs from 'node:fs'
import path from 'node:path'
import { engineId } from '../../package/dist.ts'
import { digest } from '../../shared/digest.ts'
import { cacheFolder } from '../../shared/paths.ts'

/** A subfolder of the cache. */
type Bucket = 'bundles' | 'runs' | 'cells' | 'articles' | 'packages'

/**
 * The entries under `.showwork/`, each a JSON value. An entry that is damaged, or was written by another version of
 * Showwork or Node, is a miss.
 */
export class Cache {
  readonly folder: string
  readonly #engine = `${engineId()} ${process.version}`
  readonly #prepared = new Set<string>()

  constructor(root: string) {
    this.folder = path.join(root, cacheFolder)
  }

  /** The entry for a lesson file, or for a list of packages, in its bucket. */
  static nameOf(bucket: Bucket, file: string): string {
    return `${bucket}/${Buffer.from(digest(file), 'base64url').toString('hex', 0, 12)}`
  }

  /** With `wanted`, an entry is a hit only if it has that digest. */
  read<Entry>(name: string, wanted?: string): Entry | undefined {
    try {
      const bytes = fs.readFileSync(this.#fileOf(name))
      const body = bytes.subarray(bytes.indexOf('\n') + 1)
      const found = digest(body)
      const isIntact = bytes.toString('latin1', 0, bytes.length - body.length) === this.#headerOf(found)
      return isIntact && found === (wanted ?? found) ? JSON.parse(body.toString()) : undefined
    } catch {
      return undefined
    }
  }

  has(name: string): boolean {
    return fs.existsSync(this.#fileOf(name))
  }

  /** Returns the digest of the entry's JSON. A cache that cannot be written costs time, but stops no build. */
  write(name: string, entry: object): string {
    const file = this.#fileOf(name)
    const temporary = `${file}.${process.pid}`
    const body = Buffer.from(JSON.stringify(entry))
    const bodyDigest = digest(body)
    try {
      this.#prepare(path.dirname(file))
      fs.writeFileSync(temporary, Buffer.concat([Buffer.from(this.#headerOf(bodyDigest)), body]))
      fs.renameSync(temporary, file)
    } catch {
      this.#prepared.clear()
      remove(temporary)
    }
    return bodyDigest
  }

  /** Whether a folder in the cache can be made, and files put in it. */
  isWritable(name: string): boolean {
    const folder = path.join(this.folder, name)
    try {
      this.#prepare(folder)
      fs.accessSync(folder, fs.constants.W_OK)
      return true
    } catch {
      return false
    }
  }

  /** Makes a folder of the cache, and has git ignore it. */
  #prepare(folder: string): void {
    if (this.#prepared.has(folder)) return
    fs.mkdirSync(folder, { recursive: true })
    if (this.#prepared.size === 0) fs.writeFileSync(path.join(this.folder, '.gitignore'), '*\n')
    this.#prepared.add(folder)
  }

  /** Empties a bucket of all but the entries for `kept`, including temporary files that killed builds left. */
  prune(bucket: Bucket, kept: string[]): void {
    const names = kept.map((file) => path.basename(Cache.nameOf(bucket, file)))
    this.keepOnly(bucket, names)
  }

  keepOnly(subfolder: string, names: string[]): void {
    const wanted = new Set(names)
    const folder = path.join(this.folder, subfolder)
    try {
      for (const name of fs.readdirSync(folder))
        if (!wanted.has(path.basename(name, '.json'))) remove(path.join(folder, name))
    } catch {
      // There is no such folder.
    }
  }

  /** Removes a lesson's folder from a bucket that has folders. */
  remove(bucket: Bucket, file: string): void {
    const folder = path.join(this.folder, Cache.nameOf(bucket, file))
    if (fs.existsSync(folder)) remove(folder)
  }

  #fileOf(name: string): string {
    return path.join(this.folder, `${name}.json`)
  }

  #headerOf(bodyDigest: string): string {
    return `${this.#engine} ${bodyDigest}\n`
  }
}

function remove(file: string): void {
  fs.rm(file, { recursive: true, force: true }, () => {})
}
