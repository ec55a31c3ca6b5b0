import { root } from './site.ts'

/** From `file://`, Firefox gives each page its own localStorage. */
export const isStorageShared = location.origin !== 'null'

/** What localStorage refused, being full or blocked. It is kept in memory until the page is closed. */
export const unsaved = new Map<string, string>()
// A retry must not overwrite what another tab has saved since.
addEventListener('storage', ({ key }) => key && unsaved.delete(key))

/** Sites on one origin share localStorage, so each site's keys start with its path. */
export const storageKey = (name: string): string => `showwork:${root.pathname}:${name}`

/** For uses of localStorage, which throws where it is full or blocked. */
export function unlessThrown<Result>(use: () => Result): Result | undefined {
  try {
    return use()
  } catch {
    return undefined
  }
}

export function readStored(name: string): string | undefined {
  return unsaved.get(storageKey(name)) ?? unlessThrown(() => localStorage[storageKey(name)])
}

/** Also retries what was refused before. */
export function writeStored(name: string, value: string): void {
  unsaved.set(storageKey(name), value)
  for (const [key, text] of unsaved) {
    unlessThrown(() => {
      localStorage.setItem(key, text)
      unsaved.delete(key)
    })
  }
}

/** Calls `follow` whenever another page may have changed localStorage. A background tab can miss `storage`. */
export function onStorageChange(follow: () => void): void {
  for (const type of ['storage', 'pageshow', 'focus']) addEventListener(type, follow)
}

/** The 1 is the version of the format in which learners' work is kept. */
export const workPrefix = 'work:1:'

export function workKey(lesson: string, item: string): string {
  return `${workPrefix}${encodeURIComponent(lesson)}#${item}`
}
