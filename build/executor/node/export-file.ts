import { createHash } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { digest } from '../../shared/digest.ts'
import { UserError } from '../../shared/user-error.ts'
import { type ExportFile, hexOf } from '../sharing.ts'
import type { Packed } from '../values/packed.ts'
import { readPacked, writePacked } from './packing/packed-files.ts'

const remedy = 'Check that the disk has room and that nothing else is changing `.showwork/`, and try again.'

/** Of the bytes that a file would hold, and of the values, which also depend on where each buffer ends. */
export function digestsOf({ json, buffers }: Packed): { ofFile: string; ofValues: string } {
  const hash = createHash('sha1').update(json)
  for (const buffer of buffers) hash.update(new Uint8Array(buffer))
  const ofFile = hash.digest('base64url')
  return { ofFile, ofValues: digest([ofFile, ...buffers.map(({ byteLength }) => byteLength)].join()) }
}

/** Another command may be reading a file of the same name, so it is replaced in one step. */
export function writeExportFile(folder: string, packed: Packed, ofFile: string): ExportFile {
  const name = hexOf(ofFile)
  const temporary = path.join(folder, `${name}.${process.pid}`)
  const written = writePacked(temporary, packed)
  if (!written) throw new UserError("This lesson's exports could not be stored.", remedy)
  fs.renameSync(temporary, path.join(folder, name))
  return { ...written, name }
}

export function readExportFile(file: ExportFile): Packed {
  const packed = readPacked(file.name, file)
  if (packed) return packed
  throw new UserError("The other lesson's exports have gone from the cache since it ran.", remedy)
}
