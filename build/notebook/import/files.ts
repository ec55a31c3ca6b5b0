import path from 'node:path'
import { lookup, mimes } from 'mrmime'
import { Mistake } from '../../diagnostic/mistake.ts'
import { unpack } from '../../package/packing.ts'
import { type Json, objectIn, textIn } from './json.ts'

/** By path in the project. */
export type Files = Map<string, Buffer>

const usualExtensions: Record<string, string> = { 'image/jpeg': 'jpg', 'image/svg+xml': 'svg' }
/** What a build, npm or an editor would load or own, and other lessons. */
const reserved =
  /^(?:site|snapshots)\/|^(?:package(?:-lock)?\.json|[jt]sconfig\.json|showwork\.config\.\w+)$|^lessons\/(?:[^_/][^/]*\/)*[^_/][^/]*\.md$/i

/** A name that every system takes, and that does not hide its file from the build. */
export function safeName(name: string, otherwise: string): string {
  const safe = [
    ...name
      .normalize()
      .replace(/[<>:"/\\|?*\p{C}]+/gu, '-')
      .replace(/^[\s._-]+/, ''),
  ]
    .slice(0, 60)
    .join('')
    .replace(/[\s.]+$/, '')
  return /^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)/i.test(safe) ? `${otherwise}-${safe}` : safe || otherwise
}

/** Whether a notebook may put a file at this path of the project. */
export function isHarmless(file: string): boolean {
  const isPlain = (name: string): boolean => /^[^.]/.test(name) && !/[\\:\p{Cc}]|^node_modules$/iu.test(name)
  return file.split('/').every(isPlain) && !reserved.test(file)
}

/** The helpers and data of an exported lesson, and the folder in which its paths lead to them. */
export function unpackParcel(packed: string): { files: Files; folder: string; home: string } {
  let parcel: Json
  try {
    parcel = objectIn(JSON.parse(unpack(packed)))
  } catch {
    throw new Mistake(
      "The notebook's setup cell is damaged, so the lesson's files cannot be read from it.",
      'Export the lesson again, or delete that cell.',
    )
  }
  const home = path.posix.dirname(textIn(parcel.file))
  const entries = Object.entries(objectIn(parcel.files))
  const unsafe =
    /^lessons(?:\/|$)/.test(home) && isHarmless(home) ? entries.find(([file]) => !isHarmless(file))?.[0] : home
  if (unsafe !== undefined) {
    throw new Mistake(
      `The notebook would write ${JSON.stringify(unsafe)}, which is no place for a lesson's files.`,
      'Delete its setup cell, and copy the files that it needs yourself.',
    )
  }
  // A path with `..` in it holds only from a folder as deep as the original.
  const moves = entries.every(([file]) => file.startsWith(`${home}/`))
  const files = entries.map(
    ([file, data]) =>
      [moves ? `lessons${file.slice(home.length)}` : file, Buffer.from(textIn(data), 'base64')] as const,
  )
  return { files: new Map(files), folder: moves ? 'lessons' : home, home }
}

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

  /** Returns its URL from the lesson. The extension follows `type`, so that an attachment never becomes a lesson or a page. */
  add(name: string, type: string, content: Buffer): string {
    const { name: stem, ext } = path.posix.parse(name.replaceAll('\\', '/'))
    const known =
      lookup(ext) === type
        ? ext.slice(1)
        : (usualExtensions[type] ?? Object.keys(mimes).find((each) => mimes[each] === type))
    const extension = (/^(?:image|audio|video)\/|^application\/pdf$|^text\/(?:csv|plain)$/.test(type) && known) || 'bin'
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
