import path from 'node:path'
import { lookup, mimes } from 'mrmime'
import { type Files, safeName } from './safe-paths.ts'

const usualExtensions: Record<string, string> = { 'image/jpeg': 'jpg', 'image/svg+xml': 'svg' }
const harmlessTypes = /^(?:image|audio|video)\/|^application\/pdf$|^text\/(?:csv|plain)$/

/** Gives pictures their files in one folder beside the lesson, under names that nothing has. */
export class Pictures {
  readonly #files: Files
  readonly #folder: string
  readonly #isTaken: (file: string) => boolean
  readonly #uses = new Map<string, number>()

  constructor(lessonFile: string, files: Files, isTaken: (file: string) => boolean) {
    this.#files = files
    this.#folder = lessonFile.replace(/\.md$/, '-files')
    this.#isTaken = isTaken
  }

  /** Returns its URL from the lesson. */
  add(name: string, type: string, content: Buffer): string {
    const { name: stem, ext } = path.posix.parse(name.replaceAll('\\', '/'))
    const extension = extensionFor(type, ext)
    const base = safeName(stem.replace(/[^\p{L}\p{M}\p{N}_-]+/gu, '-'), 'attachment')
    const key = `${base.replace(/(?:-\d+)+$/, '')}.${extension}`.toLowerCase()
    for (let count = this.#uses.get(key) ?? 1; ; count++) {
      const file = `${this.#folder}/${base}${count > 1 ? `-${count}` : ''}.${extension}`
      if (this.#files.has(file) || this.#isTaken(file)) continue
      this.#uses.set(key, count + 1)
      this.#files.set(file, content)
      const segments = file.split('/').slice(-2).map(encodeURIComponent)
      return segments.join('/').replace(/[()']/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`)
    }
  }
}

/** The extension follows `type`, so that an attachment never becomes a lesson or a page. */
function extensionFor(type: string, given: string): string {
  if (!harmlessTypes.test(type)) return 'bin'
  if (lookup(given) === type) return given.slice(1)
  return usualExtensions[type] ?? Object.keys(mimes).find((each) => mimes[each] === type) ?? 'bin'
}
