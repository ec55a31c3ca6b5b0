import path from 'node:path'
import { unescape as unescapeUrl } from 'node:querystring'
import { lookup } from 'mrmime'
import { specifiersIn } from '../typescript.ts'
import type { Targets } from './dead-links.ts'
import type { Destination } from './destination.ts'
import { Pictures } from './pictures.ts'
import { type Files, isSafePath } from './safe-paths.ts'

/** The files that the new lesson can use: those of the project, and those that the import adds. */
export class LessonFiles implements Targets {
  readonly pictures: Pictures
  readonly #files: Files
  readonly #folder: string
  readonly #home: string
  readonly #destination: Destination
  readonly #copies = new Map<string, string>()

  /** `home` is the folder that an exported lesson had. */
  constructor(lessonFile: string, home: string, files: Files, destination: Destination) {
    this.#files = files
    this.#folder = path.posix.dirname(lessonFile)
    this.#home = home
    this.#destination = destination
    this.pictures = new Pictures(lessonFile, files, destination.exists)
  }

  hasFile(source: string): boolean {
    return this.#files.has(source) || this.#destination.hasFile(source)
  }

  anchorsOf(page: string): Promise<string[] | undefined> {
    return this.#destination.anchorsOf(page)
  }

  *alternatives(url: string, embedded: boolean): Iterable<string> {
    if (/^(?:[a-z][a-z\d+.-]*:|\/)/i.test(url)) return
    yield url.replace(/\.ipynb(?:#.*)?$/i, '.md')
    yield path.posix.join(encodeURI(path.posix.relative(this.#folder, this.#home)), url)
    const file = unescapeUrl(url)
    const type = lookup(file)
    const content =
      embedded && type?.startsWith('image/') && !this.#copies.has(file) && this.#destination.besideNotebook(file)
    if (content && type) this.#copies.set(file, this.pictures.add(file, type, content))
    if (this.#copies.has(file)) yield this.#copies.get(file) as string
  }

  /** Copies a data file or a helper, and the helpers that it imports, from beside the notebook. */
  provide(given: string): boolean {
    const spellings = [given, `${given.replace(/\.js$/, '')}.ts`, `${given}.js`, `${given}/index.ts`]
    return spellings.some((name) => {
      const file = path.posix.join(this.#folder, name)
      if (this.#files.has(file)) return true
      const mayCopy = file.startsWith('lessons/') && isSafePath(file) && !path.isAbsolute(name)
      const content = mayCopy ? this.#destination.besideNotebook(name) : undefined
      if (!content) return this.#destination.hasFile(file)
      this.#files.set(file, content)
      const imports = /\.[cm]?[jt]s$/.test(file) ? specifiersIn(content.toString()) : []
      for (const { text } of imports)
        if (text.startsWith('.')) this.provide(path.posix.join(path.posix.dirname(name), text))
      return true
    })
  }
}
