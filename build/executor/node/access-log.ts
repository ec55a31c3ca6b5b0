import path from 'node:path'
import { changing, fileFingerprint, type Input, isFileInput, stampOf } from '../../shared/inputs.ts'
import { ancestorsOf, realPathOf, statOf } from '../../shared/paths.ts'
import { clockSlackMilliseconds, isOpaque, type PathState, type Untracked } from './protocol.ts'

/** It has no stamp if the bundler read it, since the bundler hashes the very bytes that it uses. */
interface Read extends Partial<PathState> {
  input: Input
  /** Its position in the sequence of the run's reads and writes. */
  order: number
  /** Set if the runner later found another stamp. */
  hasChanged?: boolean
  /** Set while only the bundler has read it, which it may have done for a cell that has not yet run. */
  isOnlyBundled?: boolean
}

/** What one run has read and written so far. It tells the run's own changes to a file from anyone else's. */
export class AccessLog {
  whyUntracked: Untracked | undefined
  readonly startedAt: number = Date.now()
  #endedAt = Number.POSITIVE_INFINITY
  readonly #root: string
  readonly #reads = new Map<string, Read>()
  /** By real path, the `order` of the last write that replaced the file, or the whole folder. */
  readonly #replaced = new Map<string, number>()
  /** The same for any write at or under a path, since that may create the path or change its listing. */
  readonly #touched = new Map<string, number>()
  /** Files that it read after replacing them. They are no inputs, but a concurrent run may have overwritten them. */
  readonly #readBack = new Set<string>()
  readonly #realPaths = new Map<string, string>()
  #order = 0

  constructor(root: string) {
    this.#root = root
  }

  /** Whether it may read and write files without our seeing which, as through a child process. */
  get isOpaque(): boolean {
    return isOpaque(this.whyUntracked)
  }

  get writes(): boolean {
    return this.isOpaque || this.#touched.size > 0
  }

  /** The names of the inputs that it also writes, as far as can be told. */
  get own(): string[] {
    return [...this.#reads.values()].filter((read) => this.#isOwn(read)).map(({ input }) => input[1])
  }

  /** The inputs that the run itself cannot have changed. */
  get foreign(): Input[] {
    const isForeign = (read: Read): boolean => !this.#isOwn(read) && !(this.isOpaque && read.stamp)
    return [...this.#reads.values()].filter(isForeign).map(({ input }) => input)
  }

  noteBundled(inputs: Input[]): void {
    for (const input of inputs)
      if (!this.#reads.has(`${input[0]} ${input[1]}`)) this.noteRead(input, { isOnlyBundled: true })
  }

  noteRead(input: Input, state?: Partial<Read>): void {
    const key = `${input[0]} ${input[1]}`
    const known = this.#reads.get(key)
    if (this.#touched.size > 0 && isFileInput(input) && this.#lastReplaced(this.#real(input[1])) > 0)
      this.#readBack.add(this.#real(input[1]))
    else if (known) known.isOnlyBundled = false
    else this.#reads.set(key, { input, order: ++this.#order, ...state })
  }

  noteChange(kind: string, name: string): void {
    const read = this.#reads.get(`${kind} ${name}`)
    if (read) read.hasChanged = true
  }

  noteWrite(file: string, replaces: boolean): void {
    this.#order++
    if (replaces) this.#replaced.set(this.#real(file), this.#order)
    for (const each of ancestorsOf(this.#real(file))) this.#touched.set(each, this.#order)
  }

  /** Whether a path's last change could be this run's doing. */
  mayHaveChanged(name: string): boolean {
    const isWritten = this.#lastWrite(name) > 0
    if (!isWritten && !this.isOpaque) return false
    const changedAt = statOf(this.#real(name))?.ctimeMs ?? this.startedAt
    // A write deep in a folder does not change the folder's own ctime.
    const isLateEnough = isWritten || changedAt >= this.startedAt - clockSlackMilliseconds
    return isLateEnough && changedAt <= this.#endedAt + clockSlackMilliseconds
  }

  /** Whether `other`, which ran at the same time, may have written a file between this run's write and its read. */
  collidesWith(other: AccessLog): boolean {
    const changed = [...this.#reads.values()].filter(({ changedInRun }) => changedInRun)
    return (
      [...this.#readBack].some((file) => other.#lastWrite(file) > 0) ||
      changed.some(({ input }) => other.mayHaveChanged(input[1]))
    )
  }

  /**
   * Ends the run, and gives its inputs. One that it wrote after reading gets the fingerprint that it has now. One that
   * anything else changed in the meantime is marked as `changing`.
   */
  settle(): Input[] {
    this.#endedAt = Date.now()
    return this.#settled([...this.#reads.values()])
  }

  /** The same for a run that goes on, with the inputs of its bundles apart. */
  soFar(): { inputs: Input[]; bundled: Input[] } {
    const reads = [...this.#reads.values()]
    const bundled = reads.flatMap(({ input, isOnlyBundled }) => (isOnlyBundled ? [input] : []))
    return { inputs: this.#settled(reads.filter(({ isOnlyBundled }) => !isOnlyBundled)), bundled }
  }

  #settled(reads: Read[]): Input[] {
    return reads.map(({ input, stamp, order, changedInRun, hasChanged }): Input => {
      if (!isFileInput(input)) return input
      const [kind, name] = input
      const file = path.resolve(this.#root, name)
      const now = (): string => fileFingerprint(kind, file, this.#root)
      if (hasChanged) return changing(input, now())
      if (this.#lastWrite(name) > order || (changedInRun && !statOf(file))) return [kind, name, now()]
      return stamp === undefined || stamp === stampOf(kind, file, this.#root) ? input : changing(input, now())
    })
  }

  #isOwn({ input, changedInRun }: Read): boolean {
    return isFileInput(input) && (changedInRun === true || this.#lastWrite(input[1]) > 0)
  }

  #lastWrite(name: string): number {
    if (this.#touched.size === 0) return 0
    return Math.max(this.#touched.get(this.#real(name)) ?? 0, this.#lastReplaced(this.#real(name)))
  }

  #lastReplaced(file: string): number {
    return Math.max(...ancestorsOf(file).map((each) => this.#replaced.get(each) ?? 0))
  }

  /** A lesson may read a file through a symlink and write it by another path. */
  #real(name: string): string {
    const real = this.#realPaths.get(name) ?? realPathOf(path.resolve(this.#root, name))
    this.#realPaths.set(name, real)
    return real
  }
}
