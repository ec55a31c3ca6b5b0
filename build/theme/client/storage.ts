import { root } from './site.ts'

/** From `file://`, Firefox gives each page a storage of its own. */
export const isShared = location.origin !== 'null'

/** What storage refused, being full or blocked. It lasts as long as the page. */
export const unsaved = new Map<string, string>()
// What another tab has saved since must not be written over when there is room again.
addEventListener('storage', ({ key }) => key && unsaved.delete(key))

/** Sites on one host share its storage, so each keeps its keys under its own path. */
export const keyFor = (name: string): string => `showwork:${root.pathname}:${name}`

/** Returns nothing where storage is full or blocked. */
export function attempt<Result>(use: () => Result): Result | undefined {
  try {
    return use()
  } catch {
    return undefined
  }
}

export function recall(name: string): string | undefined {
  return unsaved.get(keyFor(name)) ?? attempt(() => localStorage[keyFor(name)])
}

/** Also tries again with what was refused before. */
export function remember(name: string, value: string): void {
  unsaved.set(keyFor(name), value)
  for (const [key, text] of unsaved) {
    attempt(() => {
      localStorage.setItem(key, text)
      unsaved.delete(key)
    })
  }
}

/** Calls `follow` whenever another page may have changed storage. A tab in the background can miss the event. */
export function onStorageChange(follow: () => void): void {
  for (const type of ['storage', 'pageshow', 'focus']) addEventListener(type, follow)
}

/** The 1 is the version of the format in which learners' work is kept. */
export const workPrefix = 'work:1:'

export function workKey(lesson: string, item: string): string {
  return `${workPrefix}${encodeURIComponent(lesson)}#${item}`
}
