import { digest } from '../../shared/digest.ts'
import { signatureOf } from '../../shared/inputs.ts'
import { statOf } from '../../shared/paths.ts'

/** By absolute path: a written file's key, and its size, times and inode then. While both hold, it is not rendered again. */
export type WrittenFiles = Record<string, [key: string, signature: string, layout?: Layout]>

/** The parts of a file that has any, from its start. */
export type Layout = [key: string, bytes: number][]

export function shortKey(key: string): string {
  return key.length > 30 ? digest(key) : key
}

export function signatureAt(file: string): string {
  return signatureOf(statOf(file))
}

/** Whether nothing has touched what a build wrote. */
export function isIntact(writtenFiles: WrittenFiles): boolean {
  for (const file in writtenFiles) if (writtenFiles[file]?.[1] !== signatureAt(file)) return false
  return true
}
