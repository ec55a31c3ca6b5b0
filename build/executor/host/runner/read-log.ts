import { type FileInputKind, type Input, InputLog, stampOf } from '../inputs.ts'
import { send } from './channel.ts'

/** Tells the command of each input as a lesson uses it, and again if a later use finds it changed. */
export class ReadLog extends InputLog {
  readonly #root: string
  readonly #stamps = new Map<string, string>()

  constructor(root: string) {
    super(root)
    this.#root = root
  }

  override add(input: Input): boolean {
    const isNew = super.add(input)
    if (isNew) send({ type: 'input', input, stamp: this.#stamps.get(`${input[0]} ${input[1]}`) })
    return isNew
  }

  /** Notes a path that the lesson is about to use, and returns its fingerprint. */
  read(kind: FileInputKind, file: string, name: string): string {
    const key = `${kind} ${name}`
    const [earlier, stamp] = [this.#stamps.get(key), stampOf(kind, file, this.#root)]
    this.#stamps.set(key, stamp)
    if (earlier !== undefined && earlier !== stamp) send({ type: 'changed', kind, name })
    return this.file(kind, file, name)
  }
}
