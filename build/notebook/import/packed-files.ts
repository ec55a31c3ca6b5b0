import path from 'node:path'
import { unpack } from '../../package/packing.ts'
import { UserError } from '../../shared/user-error.ts'
import { type Json, objectIn, textIn } from './json.ts'
import { type Files, isSafePath } from './safe-paths.ts'

/** The helpers and data of an exported lesson, the `folder` for the new lesson, and the `home` that it had. */
export function unpackFiles(packed: string | undefined): { files: Files; folder: string; home: string } {
  if (!packed) return { files: new Map(), folder: 'lessons', home: 'lessons' }
  let contents: Json
  try {
    contents = objectIn(JSON.parse(unpack(packed)))
  } catch {
    throw new UserError(
      "The notebook's setup cell is damaged, so the lesson's files cannot be read from it.",
      'Export the lesson again, or delete that cell.',
    )
  }
  const home = path.posix.dirname(textIn(contents.file))
  const entries = Object.entries(objectIn(contents.files))
  const unsafe =
    /^lessons(?:\/|$)/.test(home) && isSafePath(home) ? entries.find(([file]) => !isSafePath(file))?.[0] : home
  if (unsafe !== undefined) {
    throw new UserError(
      `The notebook would write ${JSON.stringify(unsafe)}, which is no place for a lesson's files.`,
      'Delete its setup cell, and copy the files that it needs yourself.',
    )
  }
  // A path with `..` in it resolves only from a folder as deep as the original, and a quoted lesson's only from that folder.
  const moves = !contents.quoted && entries.every(([file]) => file.startsWith(`${home}/`))
  const folder = moves ? 'lessons' : home
  const files: Files = new Map()
  for (const [file, data] of entries)
    files.set(moves ? folder + file.slice(home.length) : file, Buffer.from(textIn(data), 'base64'))
  return { files, folder, home }
}
