import path from 'node:path'
import { lookup, mimes } from 'mrmime'
import { type Files, safeName } from './safe-paths.ts'

const usualExtensions: Record<string, string> = { 'image/jpeg': 'jpg', 'image/svg+xml': 'svg' }
const harmlessTypes = /^(?:image|audio|video)\/|^application\/pdf$|^text\/(?:csv|plain)$/

/** Adds a picture to the import's files, and returns its URL from the lesson. */
export type AddPicture = (name: string, type: string, content: Buffer) => string

/** Pictures go into one folder beside the lesson, under names that no file has. */
export function pictureAdder(lessonFile: string, files: Files, exists: (file: string) => boolean): AddPicture {
  const folder = lessonFile.replace(/\.md$/, '-files')
  /** The next suffix to try, by name without suffix or case. */
  const counts = new Map<string, number>()
  return (name, type, content) => {
    const { name: stem, ext } = path.posix.parse(name.replaceAll('\\', '/'))
    const extension = extensionFor(type, ext)
    const base = safeName(stem.replace(/[^\p{L}\p{M}\p{N}_-]+/gu, '-'), 'attachment')
    const key = `${base.replace(/(?:-\d+)+$/, '')}.${extension}`.toLowerCase()
    for (let count = counts.get(key) ?? 1; ; count++) {
      const file = `${folder}/${base}${count > 1 ? `-${count}` : ''}.${extension}`
      if (files.has(file) || exists(file)) continue
      counts.set(key, count + 1)
      files.set(file, content)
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
