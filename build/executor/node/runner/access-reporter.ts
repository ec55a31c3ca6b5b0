import { type FileInputKind, type Input, InputLog, stampOf } from '../../../shared/inputs.ts'
import { ancestorsOf, statOf } from '../../../shared/paths.ts'
import { clockSlackMilliseconds, type PathState } from '../protocol.ts'
import { send } from './channel.ts'

/** Tells the command of each input as a lesson uses it, and again if something else changes it during the run. */
export class AccessReporter extends InputLog {
  /** Hears of every use of a path, and not only of the first. */
  listener: { read(kind: FileInputKind, name: string): void; write(file: string): void } | undefined
  readonly #root: string
  readonly #startedAt = Date.now() - clockSlackMilliseconds
  /** By absolute path, until the lesson itself writes at or under that path. */
  readonly #stamps = new Map<string, { kind: FileInputKind; name: string; stamp: string }[]>()
  /** The paths that it has written, and the folders above them. */
  readonly #touched = new Set<string>()
  readonly #replaced = new Set<string>()
  #state: PathState | undefined

  constructor(root: string) {
    super(root)
    this.#root = root
  }

  override add(input: Input): boolean {
    const isNew = super.add(input)
    if (isNew) send({ type: 'input', input, state: this.#state })
    return isNew
  }

  /** Notes a path that the lesson is about to use, and returns its fingerprint. */
  read(kind: FileInputKind, file: string, name: string, isOpaque: boolean): string {
    this.listener?.read(kind, name)
    const stamp = stampOf(kind, file, this.#root)
    if (!this.#touched.has(file) && !ancestorsOf(file).some((each) => this.#replaced.has(each))) {
      const known = this.#stamps.get(file) ?? []
      const earlier = known.find((each) => each.kind === kind && each.name === name)
      if (!earlier) this.#stamps.set(file, [...known, { kind, name, stamp }])
      else if (earlier.stamp !== stamp) send({ type: 'changed', kind, name })
    }
    this.#state = { stamp, changedInRun: isOpaque && (statOf(file)?.ctimeMs ?? 0) >= this.#startedAt }
    const fingerprint = this.file(kind, file, name)
    this.#state = undefined
    return fingerprint
  }

  /** Notes a path that the lesson is about to write. After that, others' changes to it look like its own. */
  write(file: string, replaces: boolean): void {
    for (const each of ancestorsOf(file)) {
      for (const { kind, name, stamp } of this.#stamps.get(each) ?? []) {
        if (stamp !== stampOf(kind, each, this.#root)) send({ type: 'changed', kind, name })
      }
      this.#stamps.delete(each)
      this.#touched.add(each)
    }
    if (replaces) this.#replaced.add(file)
    this.listener?.write(file)
    send({ type: 'write', file, replaces })
  }
}
