import { attempt, keyFor, unsaved, workKey, workPrefix } from '../../theme/client/storage.ts'

/** The keys in storage of one lesson's work, or of the whole site's. */
export function storedKeys(lesson?: string): string[] {
  const prefix = keyFor(lesson === undefined ? workPrefix : workKey(lesson, ''))
  return attempt(() => Object.keys(localStorage).filter((key) => key.startsWith(prefix))) ?? []
}

/** Clears one lesson's work, or the whole site's, and starts the page afresh. */
export function clearWork(lesson?: string): void {
  for (const key of storedKeys(lesson)) localStorage.removeItem(key)
  unsaved.clear()
  location.reload()
}
