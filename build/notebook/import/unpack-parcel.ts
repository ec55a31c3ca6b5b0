import path from 'node:path'
import { unpack } from '../../package/packing.ts'
import { UserError } from '../../shared/user-error.ts'
import { type Files, isHarmless } from './files.ts'
import { type Json, objectIn, textIn } from './json.ts'

/** The helpers and data of an exported lesson, and the folder in which its paths lead to them. */
export function unpackParcel(packed: string): { files: Files; folder: string; home: string } {
  let parcel: Json
  try {
    parcel = objectIn(JSON.parse(unpack(packed)))
  } catch {
    throw new UserError(
      "The notebook's setup cell is damaged, so the lesson's files cannot be read from it.",
      'Export the lesson again, or delete that cell.',
    )
  }
  const home = path.posix.dirname(textIn(parcel.file))
  const entries = Object.entries(objectIn(parcel.files))
  const unsafe =
    /^lessons(?:\/|$)/.test(home) && isHarmless(home) ? entries.find(([file]) => !isHarmless(file))?.[0] : home
  if (unsafe !== undefined) {
    throw new UserError(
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
