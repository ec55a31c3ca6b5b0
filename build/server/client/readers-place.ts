// What the reader has done to the page, for the elements that an update has to make anew.
import { all } from '../../theme/client/dom.ts'
import type { ServedPage } from './served-page.ts'

/** Puts back what was noted. */
type Restore = () => void

export function noteFolds(page: ServedPage): Restore {
  const toggled = all<HTMLDetailsElement>('main details', page.document)
    .filter((fold) => page.liveOf(fold).open !== fold.open)
    .map((fold) => ({ fold, open: !fold.open }))
  return () => {
    for (const { fold, open } of toggled) page.liveOf(fold).open = open
  }
}

/** The block at the top of the window stays where it is, whatever happens above it. */
export function noteScroll(page: ServedPage): Restore {
  const boxOf = (served: Element): DOMRect => page.liveOf(served).getBoundingClientRect()
  const inView = (scrollY > 0 ? all('article > *', page.document) : [])
    .map((block) => ({ block, box: boxOf(block) }))
    .filter(({ box }) => box.height > 0 && box.bottom > 0 && box.top < innerHeight)
  const scrolled = all('main [tabindex]', page.document)
    .map((box) => ({ box, left: page.liveOf(box).scrollLeft, top: page.liveOf(box).scrollTop }))
    .filter(({ left, top }) => left || top)
  return () => {
    for (const { box, left, top } of scrolled) page.liveOf(box).scrollTo({ left, top, behavior: 'instant' })
    const anchor = inView.find(({ block }) => block.isConnected)
    const top = anchor ? boxOf(anchor.block).top - anchor.box.top : 0
    if (Math.abs(top) >= 1) scrollBy({ top, behavior: 'instant' })
  }
}

/** A control that a script has added is known by its rank among its like, in the nearest element that was served. */
export function noteFocus(page: ServedPage): Restore {
  const focused = document.activeElement as HTMLElement
  const { selectionStart, selectionEnd } = focused as HTMLTextAreaElement
  let holder = focused
  while (!page.servedOf(holder)) holder = holder.parentElement as HTMLElement
  const served = page.servedOf(holder) as HTMLElement
  const alikeIn = (root: HTMLElement): HTMLElement[] =>
    [root, ...all(focused.localName, root)].filter(
      ({ localName, classList }) => localName === focused.localName && classList[0] === focused.classList[0],
    )
  const rank = alikeIn(holder).indexOf(focused)
  return () => {
    const target = alikeIn(page.liveOf(served))[rank]
    if (!target || target === document.activeElement) return
    if (target === document.body) (document.activeElement as HTMLElement).blur()
    else target.focus({ preventScroll: true })
    if (target instanceof HTMLTextAreaElement) target.setSelectionRange(selectionStart, selectionEnd)
  }
}
