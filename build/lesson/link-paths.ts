// What the path of a link means. A placeholder that quotes a lesson has such a path too.
import { posix } from 'node:path'
import type { Lesson } from './lesson.ts'
import { lessonId } from './paths.ts'

/** A `%` that starts no escape stands for itself, as in `50%.png`. */
export function decodeUrl(text: string): string {
  return text.replace(/(?:%[\da-f]{2})+/gi, (escapes) => Buffer.from(escapes.replaceAll('%', ''), 'hex').toString())
}

/** What a path in the lesson `file` leads to, relative to the project. `extension` is `/` if it is typed as a folder's. */
export function linkTarget(file: string, typed: string): { source: string; extension: string } {
  const path = decodeUrl(typed).replaceAll('\\', '/')
  // The site's root is `lessons/`, while on GitHub a path from the root starts with that folder.
  const base = path.startsWith('/lessons/') ? '.' : path.startsWith('/') ? 'lessons' : posix.dirname(file)
  const source = posix.join(base, path).replace(/\/$/, '')
  return { source, extension: /(?:^|\/)\.{0,2}$/.test(path) ? '/' : posix.extname(source).toLowerCase() }
}

/** The lesson that stands for a folder or a page. */
export function lessonFileOf(source: string, isFolder: boolean): string {
  return isFolder ? `${source}/index.md` : source.replace(/\.html$/i, '.md')
}

/** The path from one lesson to another, as an author would type it. */
export function pathBetween(from: string, to: string): string {
  const path = posix.relative(`/${posix.dirname(from).normalize()}`, `/${to.normalize()}`)
  return path.replace(/[{}#:"<>]|%(?=[\da-f]{2})/gi, encodeURIComponent)
}

/** What a placeholder's key names. */
export interface KeyTarget {
  /** Relative to the project. Unset if it is the lesson that has the placeholder. */
  file?: string
  /** As it was recorded. */
  key: string
}

export function keyTarget({ file: from, id }: Pick<Lesson, 'file' | 'id'>, typed: string): KeyTarget {
  const [path = '', key] = typed.split('#')
  if (key === undefined) return { key: typed }
  const { source, extension } = linkTarget(from, path)
  const file = lessonFileOf(source, extension === '/')
  return file.startsWith('lessons/') && lessonId(file) === id ? { key } : { file, key }
}

/** One spelling for all the keys that name a value, such as `./a.md#n` and `/a.md#n`. */
export function canonicalKey(lesson: Pick<Lesson, 'file' | 'id'>, typed: string): string {
  const { file, key } = keyTarget(lesson, typed)
  return file === undefined ? key : `${pathBetween(lesson.file, file)}#${key}`
}
