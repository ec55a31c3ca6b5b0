// A value's link leads to a cell, and a search result to a section. `landing.js` then finds the exact place in it.
import { loadScript } from './load.ts'
import { script } from './site.ts'

/** The script runs anew each time, and reads from its own URL what is sought. */
const land = (sought: string): Promise<Event> => loadScript(new URL(`landing.js${script.search}#${sought}`, script))

/** Call it as `link` is clicked. Another page is told in the fragment, since hosts' redirects drop a query. */
export function leadTo(link: HTMLAnchorElement, sought: string): void {
  if (link.pathname === location.pathname) land(sought)
  else link.hash = `${link.hash.split('?')[0]}?${sought}`
}

export function arrive(): void {
  const [anchor, sought] = location.hash.split('?')
  if (!/^(?:value|words)=/.test(`${sought}`)) return
  location.replace(`${anchor}`)
  land(`${sought}`)
}

export function followValue(clicked: Element): void {
  const link = clicked.closest<HTMLAnchorElement>('a[data-key][href],[data-source]')
  if (link) leadTo(link, `value=${encodeURIComponent(`${link.dataset.key ?? link.dataset.source}`)}`)
  // A value in a formula is no link itself: its link stands after the formula.
  const key = clicked.closest('[data-linked] [data-key]')?.getAttribute('data-key')
  if (key) document.querySelector<HTMLElement>(`[data-source="${key}"]`)?.click()
}
