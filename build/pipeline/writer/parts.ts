import type { Part } from '../../theme/site.ts'
import { type Layout, shortKey } from './written-files.ts'

interface Joined {
  content: Buffer
  layout: Layout
}

/** Joins a file's parts. Those that the earlier file has are copied from it, and not made again. */
export function joinParts(parts: Part[], earlier?: Joined): Joined {
  const known = new Map<string, Buffer | undefined>()
  let offset = 0
  for (const [key, length] of earlier?.layout ?? []) {
    known.set(key, earlier?.content.subarray(offset, offset + length))
    offset += length
  }
  const pieces = parts.map((part) => {
    const key = shortKey(part.key)
    return { key, bytes: known.get(key) ?? Buffer.from(part.content()) }
  })
  return {
    content: Buffer.concat(pieces.map(({ bytes }) => bytes)),
    layout: pieces.map(({ key, bytes }) => [key, bytes.length]),
  }
}
