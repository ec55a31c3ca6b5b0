/** The running script, which stands among the theme's files. It is known only while the script first runs. */
export const script = new URL((document.currentScript as HTMLScriptElement).src)
export const root = new URL('..', script)

/** Sites on one host share its storage, so each keeps its keys under its own path. */
function keyFor(name: string): string {
  return `showwork:${root.pathname}:${name}`
}

export function recall(name: string): string | null {
  try {
    return localStorage.getItem(keyFor(name))
  } catch {
    return null
  }
}

export function remember(name: string, value: string): void {
  try {
    localStorage.setItem(keyFor(name), value)
  } catch {
    // With storage blocked, a choice lasts as long as the page.
  }
}

/** Removes every key that starts with `prefix`. */
export function forget(prefix: string): void {
  try {
    for (const key of Object.keys(localStorage)) if (key.startsWith(keyFor(prefix))) localStorage.removeItem(key)
  } catch {
    // With storage blocked, nothing was kept.
  }
}

/** The 1 is the version of the format in which learners' work is kept. */
export const workPrefix = 'work:1:'

export function workKey(lesson: string, item: string): string {
  return `${workPrefix}${encodeURIComponent(lesson)}#${item}`
}
