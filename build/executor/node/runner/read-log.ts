import { type FileInputKind, type Input, InputLog, stampOf } from '../../../shared/inputs.ts'
import { ancestorsOf, statOf } from '../../../shared/paths.ts'
import { clockSlackMilliseconds, type Sighting } from '../protocol.ts'
import { send } from './channel.ts'

interface Stamped {
  kind: FileInputKind
  name: string
  stamp: string
}

/** Tells the command of each input as a lesson uses it, and again if something else changes it during the run. */
export class ReadLog extends InputLog {
  readonly #root: string
  readonly #startedAt: number
  /** By absolute path, for as long as the lesson has not written there itself. */
  readonly #stamps = new Map<string, Stamped[]>()
  readonly #touched = new Set<string>()
  readonly #written = new Set<string>()
  #sighting: Sighting | undefined

  constructor(root: string) {
    super(root)
    this.#root = root
    this.#startedAt = Date.now() - clockSlackMilliseconds
  }

  override add(input: Input): boolean {
    const isNew = super.add(input)
    if (isNew) send({ type: 'input', input, sighting: this.#sighting })
    return isNew
  }

  /** Notes a path that the lesson is about to use, and returns its fingerprint. */
  read(kind: FileInputKind, file: string, name: string, isOpaque: boolean): string {
    const stamp = stampOf(kind, file, this.#root)
    if (!this.#touched.has(file) && !ancestorsOf(file).some((each) => this.#written.has(each))) {
      const known = this.#stamps.get(file) ?? []
      const earlier = known.find((each) => each.kind === kind && each.name === name)
      if (!earlier) this.#stamps.set(file, [...known, { kind, name, stamp }])
      else if (earlier.stamp !== stamp) send({ type: 'changed', kind, name })
    }
    this.#sighting = { stamp, isFresh: isOpaque && (statOf(file)?.ctimeMs ?? 0) >= this.#startedAt }
    const fingerprint = this.file(kind, file, name)
    this.#sighting = undefined
    return fingerprint
  }

  /** Notes a path that the lesson is about to write. After that, others' changes to it can no longer be told apart. */
  write(file: string, replaces: boolean): void {
    for (const each of ancestorsOf(file)) {
      for (const { kind, name, stamp } of this.#stamps.get(each) ?? []) {
        if (stamp !== stampOf(kind, each, this.#root)) send({ type: 'changed', kind, name })
      }
      this.#stamps.delete(each)
      this.#touched.add(each)
    }
    if (replaces) this.#written.add(file)
    send({ type: 'write', file, replaces })
  }
}
