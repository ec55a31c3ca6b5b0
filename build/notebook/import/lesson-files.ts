import path from 'node:path'
import { unescape as unescapeUrl } from 'node:querystring'
import { lookup } from 'mrmime'
import { specifiersIn } from '../typescript.ts'
import type { Destination } from './destination.ts'
import { type AddPicture, pictureAdder } from './pictures.ts'
import { type Files, isSafePath } from './safe-paths.ts'

/** The files that the new lesson can use: those of the project, and those that the import adds. */
export interface LessonFiles extends Destination {
  addPicture: AddPicture
  /** Where else a dead URL may have been meant to lead. */
  alternatives(url: string, embedded: boolean): Iterable<string>
  /** Copies a data file or a helper, with its imports, from beside the notebook. Returns whether the lesson has it. */
  provide(file: string): boolean
}

/** `home` is the folder that an exported lesson had. */
export function lessonFiles(lessonFile: string, home: string, files: Files, destination: Destination): LessonFiles {
  const folder = path.posix.dirname(lessonFile)
  const addPicture = pictureAdder(lessonFile, files, destination.exists)
  const copies = new Map<string, string>()

  function* alternatives(url: string, embedded: boolean): Iterable<string> {
    if (/^(?:[a-z][a-z\d+.-]*:|\/)/i.test(url)) return
    yield url.replace(/\.ipynb(?:#.*)?$/i, '.md')
    yield path.posix.join(encodeURI(path.posix.relative(folder, home)), url)
    const file = unescapeUrl(url)
    const type = lookup(file)
    const content = embedded && type?.startsWith('image/') && !copies.has(file) && destination.besideNotebook(file)
    if (content && type) copies.set(file, addPicture(file, type, content))
    if (copies.has(file)) yield copies.get(file) as string
  }

  function provide(given: string): boolean {
    const spellings = [given, `${given.replace(/\.js$/, '')}.ts`, `${given}.js`, `${given}/index.ts`]
    return spellings.some((name) => {
      const file = path.posix.join(folder, name)
      if (files.has(file)) return true
      const mayCopy = file.startsWith('lessons/') && isSafePath(file) && !path.isAbsolute(name)
      const content = mayCopy ? destination.besideNotebook(name) : undefined
      if (!content) return destination.hasFile(file)
      files.set(file, content)
      const imports = /\.[cm]?[jt]s$/.test(file) ? specifiersIn(content.toString()) : []
      for (const { text } of imports) if (text.startsWith('.')) provide(path.posix.join(path.posix.dirname(name), text))
      return true
    })
  }

  const hasFile = (file: string): boolean => files.has(file) || destination.hasFile(file)
  return { ...destination, hasFile, addPicture, alternatives, provide }
}
