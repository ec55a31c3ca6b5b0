import { attempt, keyFor, unsaved, workKey, workPrefix } from '../../theme/client/storage.ts'

/** The keys in storage that start with `prefix`, without it. */
function namesAfter(prefix: string): string[] {
  const keys = attempt(() => Object.keys(localStorage)) ?? []
  return keys.flatMap((key) => (key.startsWith(keyFor(prefix)) ? key.slice(keyFor(prefix).length) : []))
}

export const storedItems = (lesson: string): string[] => namesAfter(workKey(lesson, '')).sort()

/** Clears one lesson's work, or the whole site's, and starts the page afresh. */
export function clearWork(lesson?: string): void {
  const prefix = lesson === undefined ? workPrefix : workKey(lesson, '')
  for (const name of namesAfter(prefix)) localStorage.removeItem(keyFor(prefix + name))
  unsaved.clear()
  location.reload()
}
