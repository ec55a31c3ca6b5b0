import { closeSync, fstatSync, openSync, readSync } from 'node:fs'
import { statOf } from '../shared/paths.ts'

/** How much of a file's end is searched. */
const tailBytes = 65_536

/** Knows the files that the command's output goes to: directly, as with `> log.txt`, or through a program such as `tee`. */
export class OwnLogs {
  readonly #known = new Set<string>()
  /** A program at the end of a pipe may lag behind by a few. */
  #lastLines: string[] = []

  notePrinted(line: string): void {
    this.#lastLines = [...this.#lastLines.slice(-9), line]
  }

  /** `file` is absolute. */
  has(file: string): boolean {
    if (this.#known.has(file)) return true
    const stats = statOf(file)
    if (!stats?.isFile()) return false
    const isRedirect = [1, 2]
      .map((stream) => fstatSync(stream))
      .some(({ dev, ino }) => dev === stats.dev && ino === stats.ino)
    const tail = isRedirect ? '' : tailOf(file, stats.size)
    if (isRedirect || this.#lastLines.some((line) => tail.includes(line))) this.#known.add(file)
    return this.#known.has(file)
  }
}

function tailOf(file: string, size: number): string {
  try {
    const [descriptor, tail] = [openSync(file, 'r'), Buffer.alloc(Math.min(size, tailBytes))]
    readSync(descriptor, tail, { position: size - tail.length })
    closeSync(descriptor)
    return tail.toString()
  } catch {
    return ''
  }
}
