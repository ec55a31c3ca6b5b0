import path from 'node:path'
import { ancestorsOf, changing, fileFingerprint, type Input, isFileInput, stampOf } from './inputs.ts'

interface Read {
  input: Input
  /** Its place among the run's reads and writes. */
  order: number
  /** From `stampOf`, just before it was used. Unset for what the bundler read, whose digest is of the very bytes. */
  stamp?: string
  /** Set if a later use found another stamp. */
  hasChanged?: boolean
}

/** What one run has read and written so far. */
export class Usage {
  /** Why it cannot be cached, completing the sentence "The lesson …". */
  untracked: string | undefined
  /** Set if it may write files without our seeing which, as through another process. */
  writesUnseen = false
  readonly #root: string
  readonly #reads = new Map<string, Read>()
  /** By absolute path, the order of the last write that replaced all at or under it. */
  readonly #replaced = new Map<string, number>()
  /** The same for any write at or under a path, which may change its listing or create it. */
  readonly #touched = new Map<string, number>()
  /** What it read after writing it. That is no input, unless another run writes there at the same time. */
  readonly #readBack = new Set<string>()
  #order = 0

  constructor(root: string) {
    this.#root = root
  }

  get writes(): boolean {
    return this.writesUnseen || this.#touched.size > 0
  }

  /** The inputs that the run itself cannot have changed. */
  get foreign(): Input[] {
    const isForeign = (read: Read): boolean => !this.#wroteAfter(read) && !(this.writesUnseen && read.stamp)
    return [...this.#reads.values()].filter(isForeign).map(({ input }) => input)
  }

  noteRead(input: Input, stamp?: string): void {
    const key = `${input[0]} ${input[1]}`
    if (isFileInput(input) && this.#lastReplaced(this.#fileOf(input)) > 0) this.#readBack.add(this.#fileOf(input))
    else if (!this.#reads.has(key)) this.#reads.set(key, { input, order: ++this.#order, stamp })
  }

  noteChange(kind: string, name: string): void {
    const read = this.#reads.get(`${kind} ${name}`)
    if (read) read.hasChanged = true
  }

  noteWrite(file: string, replaces: boolean): void {
    this.#order++
    if (replaces) this.#replaced.set(file, this.#order)
    for (const each of ancestorsOf(file)) this.#touched.set(each, this.#order)
  }

  mayHaveChanged(input: Input): boolean {
    const file = this.#fileOf(input)
    return isFileInput(input) && (this.writesUnseen || this.#touched.has(file) || this.#lastReplaced(file) > 0)
  }

  /** Whether `other` wrote a file that this run wrote and then read. */
  collidesWith(other: Usage): boolean {
    return [...this.#readBack].some((file) => other.#lastReplaced(file) > 0)
  }

  /**
   * The inputs of a run that has ended. Those that it went on to write are as it left them, and those that anything
   * else changed in the meantime are marked as `changing`.
   */
  settle(): Input[] {
    return [...this.#reads.values()].map((read): Input => {
      const { input, stamp } = read
      if (!isFileInput(input)) return input
      const [kind, name] = input
      const now = (): string => fileFingerprint(kind, this.#fileOf(input), this.#root)
      if (this.#wroteAfter(read)) return [kind, name, now()]
      const isSteady = stamp === undefined || stamp === stampOf(kind, this.#fileOf(input), this.#root)
      return isSteady && !read.hasChanged ? input : changing(input, now())
    })
  }

  #wroteAfter({ input, order }: Read): boolean {
    if (this.#touched.size === 0 || !isFileInput(input)) return false
    const file = this.#fileOf(input)
    return Math.max(this.#touched.get(file) ?? 0, this.#lastReplaced(file)) > order
  }

  #lastReplaced(file: string): number {
    return this.#replaced.size > 0 ? Math.max(...ancestorsOf(file).map((each) => this.#replaced.get(each) ?? 0)) : 0
  }

  #fileOf([, name]: Input): string {
    return path.resolve(this.#root, name)
  }
}
