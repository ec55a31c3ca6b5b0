// Loaded by a page with references, citations or footnotes. It fetches the rest when a reader first comes to one.
import { loadScript, loadStyles } from '../client/load.ts'
import { script } from '../client/site.ts'
import { type Approach, previewedLink, type Show } from './links.ts'

let loaded: Promise<Show> | undefined
// Safari says that every click is a mouse's.
let isTouch = false

async function load(): Promise<Show> {
  const urlOf = (name: string): URL => new URL(name + script.search, script)
  const styles = loadStyles(urlOf('preview.css'))
  // It repeats rules that the page's later sheets override.
  document.querySelector('link[rel=stylesheet]')?.after(document.head.lastChild as Node)
  const [{ target }] = await Promise.all([loadScript(urlOf('preview.js')), styles])
  return (target as unknown as { delivery: Show }).delivery
}

async function reach(link: HTMLAnchorElement, approach: Approach): Promise<void> {
  loaded ??= load()
  const show = await loaded.catch(() => (loaded = undefined))
  // A tap that can show nothing follows the link after all.
  if (!(await show?.(link, approach)) && approach === 'touch') location.href = link.href
}

document.addEventListener('pointerover', (event) => {
  const link = previewedLink(event)
  if (link && event.pointerType !== 'touch') reach(link, 'pointer')
})

document.addEventListener('pointerdown', ({ pointerType }) => {
  isTouch = pointerType === 'touch'
})

document.addEventListener('focusin', (event) => {
  const link = previewedLink(event)
  if (link?.matches(':focus-visible')) reach(link, 'keyboard')
})

// A finger cannot point, so its first tap previews and its second follows. A click by keyboard has no `detail`.
document.addEventListener('click', (event) => {
  const link = previewedLink(event)
  if (!link || !isTouch || !event.detail || link.hasAttribute('aria-describedby')) return
  event.preventDefault()
  reach(link, 'touch')
})
