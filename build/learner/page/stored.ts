import { storageKey, unlessThrown, unsaved, workKey, workPrefix } from '../../theme/client/storage.ts'

/** The localStorage keys of one lesson's work, or of the whole site's. */
export function storedKeys(lesson?: string): string[] {
  const prefix = storageKey(lesson === undefined ? workPrefix : workKey(lesson, ''))
  return unlessThrown(() => Object.keys(localStorage).filter((key) => key.startsWith(prefix))) ?? []
}

/** Clears one lesson's work, or the whole site's, and reloads the page. */
export function clearWork(lesson?: string): void {
  // The settings of inputs are in the address too.
  dispatchEvent(new Event('sw:clear'))
  for (const key of storedKeys(lesson)) localStorage.removeItem(key)
  unsaved.clear()
  location.reload()
}
