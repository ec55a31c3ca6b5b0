import { lstatSync, readFileSync } from 'node:fs'

/** The bytes of an ordinary file, or nothing if anything else is there. A link is never followed. */
export function readOrdinaryFile(file: string): Buffer | undefined {
  try {
    return lstatSync(file, { throwIfNoEntry: false })?.isFile() ? readFileSync(file) : undefined
  } catch (thrown) {
    if ((thrown as NodeJS.ErrnoException).code === 'ENOTDIR') return undefined
    throw thrown
  }
}
