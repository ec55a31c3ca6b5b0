import { lstatSync, readFileSync } from 'node:fs'

/** The bytes of a regular file, or nothing if anything else is there. A symlink is never followed. */
export function readOrdinaryFile(file: string): Buffer | undefined {
  try {
    return lstatSync(file, { throwIfNoEntry: false })?.isFile() ? readFileSync(file) : undefined
  } catch (thrown) {
    if ((thrown as NodeJS.ErrnoException).code === 'ENOTDIR') return undefined
    throw thrown
  }
}
