// The fallback, for a page that cannot be updated in place. The browser keeps the scroll position, and this the folds.
import { all } from '../../theme/client/dom.ts'
import { unlessThrown } from '../../theme/client/storage.ts'

const storageKey = `showwork:open-folds:${location.pathname}`
const folds = (): HTMLDetailsElement[] => all('main details')
const nameOf = (fold: Element): string => fold.querySelector('summary')?.textContent ?? ''

/** Each fold's summary, and how many before it have the same one. */
function foldNames(): string[] {
  return folds()
    .map(nameOf)
    .map((name, at, names) => `${name} ${names.slice(0, at).filter((other) => other === name).length}`)
}

/** The theme's own script, which a blank page and the page for a wrong address lack. */
export const themeScript = (page: Document): string | undefined =>
  page.head.querySelector('script[src]')?.getAttribute('src') ?? undefined

/** An author's script may have done anything to the page, and runs only as it loads. A print edition lacks a lesson's parts. */
export function canUpdateInPlace(page: Document): boolean {
  return themeScript(page) !== undefined && !page.querySelector('main script:not([type$="json"]), main.edition')
}

export function reload(): void {
  const isOpen = folds().map(({ open }) => open)
  const names = foldNames().filter((_, at) => isOpen[at])
  unlessThrown(() => sessionStorage.setItem(storageKey, JSON.stringify(names)))
  location.reload()
}

export function reopenFolds(): void {
  const opened: string[] = unlessThrown(() => JSON.parse(sessionStorage[storageKey])) ?? []
  if (opened.length === 0) return
  sessionStorage.removeItem(storageKey)
  const names = foldNames()
  for (const [at, fold] of folds().entries()) if (opened.includes(names[at] as string)) fold.open = true
}
