import path from 'node:path'
import {
  ALL_NAMES,
  envFingerprint,
  type FileInputKind,
  fileFingerprint,
  type Input,
  type InputKind,
  signatureOf,
} from '../../shared/inputs.ts'
import { statOf } from '../../shared/paths.ts'
import type { PackageLists } from './package-lists.ts'

/** By path: a file's size, times and inode, and the digest of its content then. */
export type KnownDigests = Record<string, [signature: string, digest: string]>

/** A file changed this recently could change again with no change in its timestamps. */
const settlingMilliseconds = 2000

/** The current fingerprints of inputs. Each is memoised, so an instance serves one pass of a build. */
export class Fingerprints {
  /** To be kept for the next build, which then need not read untouched files. */
  readonly digests: KnownDigests = {}
  /** Whether `digests` has something that the last build's did not. */
  hasNewDigests = false
  env: Record<string, string> = {}
  readonly packages: PackageLists
  readonly #root: string
  readonly #earlier: KnownDigests
  readonly #seen = new Map<string, string>()

  constructor(root: string, earlier: KnownDigests, packages: PackageLists) {
    this.packages = packages
    this.#root = root
    this.#earlier = earlier
  }

  of(kind: InputKind, name: string): string {
    if (kind === 'process') return String(Reflect.get(process, name))
    if (kind === 'env') return envFingerprint(name === ALL_NAMES ? Object.keys(this.env).sort().join() : this.env[name])
    const key = `${kind} ${name}`
    let fingerprint = this.#seen.get(key)
    if (fingerprint === undefined) {
      fingerprint = this.#compute(kind, name)
      this.#seen.set(key, fingerprint)
    }
    return fingerprint
  }

  /** A new instance for the same project, which reads only the files whose timestamps have changed. */
  refreshed(): Fingerprints {
    const later = new Fingerprints(this.#root, this.digests, this.packages)
    later.env = this.env
    return later
  }

  input(kind: InputKind, name: string): Input {
    return [kind, name, this.of(kind, name)]
  }

  firstChanged(inputs: Input[]): Input | undefined {
    return inputs.find(([kind, name, fingerprint]) => this.of(kind, name) !== fingerprint)
  }

  /** The name of the first input that has changed. For a list of packages, that of the file in it. */
  firstChangedFile(inputs: Input[]): string | undefined {
    const changed = this.firstChanged(inputs)
    return changed && (this.firstChanged(this.packages.unpack([changed])) ?? changed)[1]
  }

  #compute(kind: FileInputKind | 'packages', name: string): string {
    if (kind === 'packages') {
      const list = this.packages.read(name)
      return list && !this.firstChanged(list) ? 'unchanged' : 'changed'
    }
    const file = path.resolve(this.#root, name)
    return kind === 'content' ? this.#contentOf(name, file) : fileFingerprint(kind, file, this.#root)
  }

  #contentOf(name: string, file: string): string {
    const stats = statOf(file)
    const signature = signatureOf(stats)
    const known = Object.hasOwn(this.#earlier, name) ? this.#earlier[name] : undefined
    const isKnown = known?.[0] === signature
    const isSettled = stats?.isFile() && Date.now() - stats.ctimeMs > settlingMilliseconds
    const fingerprint = isKnown ? known[1] : fileFingerprint('content', file, this.#root)
    if (isSettled) {
      this.digests[name] = [signature, fingerprint]
      this.hasNewDigests ||= !isKnown
    }
    return fingerprint
  }
}
