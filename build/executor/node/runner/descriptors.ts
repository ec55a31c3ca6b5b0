import { fstatSync } from 'node:fs'

// Taken before `node:fs` is patched.
const fstat = fstatSync
/** What any form of `open` gave. A `FileHandle` is held, so that garbage collection cannot close it before the check. */
export const opened: Set<unknown> = new Set()

/** From Node 25 on, a `FileHandle` that is left open throws when it is garbage-collected, which could be in a later lesson. */
export function hasOpenFiles(): boolean {
  const isAnyOpen = [...opened].some(isOpen)
  opened.clear()
  return isAnyOpen
}

function isOpen(file: unknown): boolean {
  try {
    return Boolean(fstat(Object(file).fd ?? file))
  } catch {
    return false
  }
}
