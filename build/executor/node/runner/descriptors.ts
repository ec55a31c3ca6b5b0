import { fstatSync } from 'node:fs'

// Taken before `node:fs` is patched.
const fstat = fstatSync
const opened = new Set<number>()

/** Takes what any form of `open` gives: a descriptor, or a `FileHandle`. */
export function noteOpened(result: unknown): void {
  const descriptor = typeof result === 'number' ? result : (result as { fd?: number } | undefined)?.fd
  if (descriptor !== undefined) opened.add(descriptor)
}

/** From Node 25 on, a `FileHandle` that is left open throws when it is garbage-collected, which could be in a later lesson. */
export function hasOpenFiles(): boolean {
  const isAnyOpen = [...opened].some(isOpen)
  opened.clear()
  return isAnyOpen
}

function isOpen(descriptor: number): boolean {
  try {
    return Boolean(fstat(descriptor))
  } catch {
    return false
  }
}
