// Packed variables on disk. Runners read and write them directly, so that large ones never pass through the command.
import fs from 'node:fs'
import path from 'node:path'
import { crc32 } from 'node:zlib'
import type { Packed } from '../../values/packed.ts'

/** The file holds the JSON and then the buffers, end to end. This says where each ends, and tells a damaged file. */
export interface PackedFile {
  lengths: number[]
  checksum: number
}

/** Nothing if the file cannot be written. */
export function writePacked(file: string, { json, buffers }: Packed): PackedFile | undefined {
  const pieces = [Buffer.from(json), ...buffers.map((buffer) => new Uint8Array(buffer))]
  let descriptor: number | undefined
  try {
    fs.mkdirSync(path.dirname(file), { recursive: true })
    descriptor = fs.openSync(file, 'w')
    for (const piece of pieces) fs.writeFileSync(descriptor, piece)
    return { lengths: pieces.map(({ length }) => length), checksum: checksumOf(pieces) }
  } catch {
    return undefined
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor)
  }
}

/** Nothing if the file is missing or damaged. */
export function readPacked(file: string, { lengths, checksum }: PackedFile): Packed | undefined {
  const pieces = lengths.map((length) => new Uint8Array(length))
  let descriptor: number | undefined
  try {
    descriptor = fs.openSync(file, 'r')
    for (const piece of pieces) fs.readSync(descriptor, piece)
  } catch {
    return undefined
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor)
  }
  if (checksumOf(pieces) !== checksum) return undefined
  const [json, ...buffers] = pieces.map(({ buffer }) => buffer)
  return { json: Buffer.from(json as ArrayBuffer).toString(), buffers }
}

function checksumOf(pieces: Uint8Array[]): number {
  // Node gives 0 for an empty piece, whatever the sum so far.
  return pieces.reduce((sum, piece) => (piece.length > 0 ? crc32(piece, sum) : sum), 0)
}
