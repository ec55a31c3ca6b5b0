// When a preview opens and closes, and where it stands.
import { previewOf } from './content.ts'
import type { Approach, Show } from './links.ts'

/** A pointer that only passes over a link opens nothing, and one on its way to the preview closes nothing. */
const openMilliseconds = 150
const closeMilliseconds = 300
/** In pixels: from the link, and from the window's edges. */
const gap = 8

/** The link that the reader is at. It has no box while that is on its way. */
let current: { link: HTMLAnchorElement; approach: Approach; box?: HTMLElement } | undefined
let closing: ReturnType<typeof setTimeout> | undefined

function close(): void {
  current?.link.removeAttribute('aria-describedby')
  current?.box?.remove()
  current = undefined
}

function isHeld(link: Element, approach: Approach, box?: Element): boolean {
  return approach === 'touch' || link.matches(':hover,:focus-visible') || !!box?.matches(':hover')
}

const show: Show = async (link, approach) => {
  if (approach === 'pointer') {
    await new Promise((resume) => setTimeout(resume, openMilliseconds))
    if (!link.matches(':hover')) return true
  }
  if (current?.link === link) return true
  close()
  const own: NonNullable<typeof current> = { link, approach }
  current = own
  const box = await previewOf(link).catch(() => undefined)
  if (current !== own) return true
  if (box && isHeld(link, approach)) {
    own.box = (link.closest('main') ?? document.body).appendChild(box)
    link.setAttribute('aria-describedby', box.id)
    place(box, link)
    // A picture may have no size until it has loaded.
    box.addEventListener('load', () => place(box, link), { capture: true })
  } else close()
  return !!box
}

/** Under the link, or over it if only there it has room. It never covers the link. */
function place(box: HTMLElement, link: Element): void {
  box.style.removeProperty('--room')
  const { top, bottom, left, right } = link.getBoundingClientRect()
  const { clientWidth } = document.documentElement
  const [above, below] = [top - 2 * gap, innerHeight - bottom - 2 * gap]
  const isAbove = box.offsetHeight > below && above > below
  const start = Math.max(gap, Math.min((left + right - box.offsetWidth) / 2, clientWidth - gap - box.offsetWidth))
  box.classList.toggle('above', isAbove)
  box.style.setProperty('--room', `${isAbove ? above : below}px`)
  box.style.left = `${scrollX + start}px`
  box.style.top = `${scrollY + (isAbove ? top - gap : bottom + gap)}px`
}

function closeIfLeft(): void {
  if (current && !isHeld(current.link, current.approach, current.box)) close()
}

document.addEventListener('pointerout', () => {
  clearTimeout(closing)
  closing = setTimeout(closeIfLeft, closeMilliseconds)
})
document.addEventListener('focusout', () => setTimeout(closeIfLeft))
document.addEventListener('keydown', ({ key }) => key === 'Escape' && close())
document.addEventListener('pointerdown', ({ target }) => {
  if (![current?.link, current?.box].some((part) => part?.contains(target as Node))) close()
})
// A link that is followed has no more need of a preview.
document.addEventListener('click', ({ target, defaultPrevented }) => {
  if (!defaultPrevented && (target as Element).closest('a[href]')) close()
})

Object.assign(document.currentScript as HTMLScriptElement, { delivery: show })
