// What the page has loaded, and would not ask for again.
import { all } from '../../theme/client/dom.ts'
import { loadScript } from '../../theme/client/load.ts'
import { unlessThrown } from '../../theme/client/storage.ts'
import { receiver } from '../../theme/search/data.ts'
import type { PageState } from '../page-state.ts'
import type { ServedPage } from './served-page.ts'

/** By path, the digest that each file had when the page first used it. */
const firstDigests = new Map<string, string>()

/** The files that the browser may hold in an older version, with their digests now. */
function replacedFiles({ assets }: PageState): Map<string, string> {
  for (const [path, digest] of Object.entries(assets)) if (!firstDigests.has(path)) firstDigests.set(path, digest)
  const replaced = Object.entries(assets).filter(([path, digest]) => firstDigests.get(path) !== digest)
  // From now on it has two versions, even if the first comes back.
  for (const [path] of replaced) firstDigests.set(path, '')
  return new Map(replaced)
}

/** Gives replaced pictures and media new addresses. Returns false if the page uses a replaced file in another way. */
export function refreshAssets(state: PageState): boolean {
  const replaced = replacedFiles(state)
  const unused = new Set(replaced.keys())
  const paths = new Map([...unused].map((path) => [`/${path.split('/').map(encodeURIComponent).join('/')}`, path]))
  for (const element of unused.size > 0 ? all('main :is([src]:not(source, [srcset]), a[href])') : []) {
    const address = element.getAttribute('src') ?? (element.getAttribute('href') as string)
    const url = unlessThrown(() => new URL(address, location.href))
    const path = url?.origin === location.origin && paths.get(url.pathname)
    if (!path) continue
    unused.delete(path)
    url.searchParams.set('version', replaced.get(path) as string)
    if (element.hasAttribute('src') && address !== url.href) element.setAttribute('src', url.href)
  }
  return unused.size === 0
}

/** Search keeps its index for the life of its script. So it gets a new dialog, and its script again when that opens. */
export function refreshSearch(page: ServedPage): void {
  const served = page.document.querySelector('dialog.search')
  const script = document.querySelector<HTMLScriptElement>('head > script[src*="/search.js"]')
  if (!served || !script || !(receiver in window)) return
  const old = page.liveOf(served as HTMLDialogElement)
  const { value, placeholder, onkeydown } = old.querySelector('input') as HTMLInputElement
  const dialog = page.restore(served as HTMLDialogElement)
  const input = Object.assign(dialog.querySelector('input') as HTMLInputElement, { value, placeholder, onkeydown })
  input.addEventListener('focus', () => loadScript(new URL(script.src)), { once: true })
  if (old.open) dialog.showModal()
}
