import fs from 'node:fs'
import path from 'node:path'
import { stagingFolder } from './destination.ts'
import { whenUnlocked } from './locked-files.ts'

/** New files for one folder, written in full before any takes its place. */
export class Staging {
  readonly #folder: string
  readonly #staging: string
  /** The outermost folder that had to be made for it. */
  #made: string | undefined
  readonly #homes = new Set<string>()
  #count = 0

  constructor(folder: string) {
    this.#folder = folder
    this.#staging = path.join(folder, stagingFolder)
    // A killed build may have left one.
    if (fs.existsSync(this.#staging)) this.close()
  }

  /** Returns a function that moves the file into its place. */
  add(file: string, content: Uint8Array | string): () => void {
    if (this.#count === 0) this.#made = fs.mkdirSync(this.#staging, { recursive: true })
    const temporary = `${this.#staging}/${this.#count++}`
    fs.writeFileSync(temporary, content)
    return () => {
      const target = `${this.#folder}/${file}`
      const home = path.dirname(target)
      if (!this.#homes.has(home)) fs.mkdirSync(home, { recursive: true })
      this.#homes.add(home)
      whenUnlocked(() => fs.renameSync(temporary, target))
    }
  }

  close(): void {
    fs.rmSync(this.#staging, { recursive: true, force: true })
    if (this.#made) removeEmptyFolders(this.#folder, path.dirname(this.#made))
  }
}

/** Removes `folder` and those above it for as long as they are empty, stopping short of `top`. */
export function removeEmptyFolders(folder: string, top: string): void {
  try {
    for (let current = folder; current.length > top.length; current = path.dirname(current)) fs.rmdirSync(current)
  } catch {
    // It is not empty.
  }
}
