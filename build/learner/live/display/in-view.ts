import { prefersReducedMotion } from './marks.ts'
import type { Panel } from './panel.ts'

const boxOf = (element: Element): DOMRect => element.getBoundingClientRect()

/** The part of the window that neither the page's bars nor a phone's keyboard cover. */
function clearSpace(): { top: number; bottom: number } {
  const { scrollPaddingTop, scrollPaddingBottom } = getComputedStyle(document.documentElement)
  const { offsetTop = 0, height = innerHeight } = visualViewport ?? {}
  return {
    top: offsetTop + (Number.parseFloat(scrollPaddingTop) || 0),
    bottom: offsetTop + height - (Number.parseFloat(scrollPaddingBottom) || 0),
  }
}

/**
 * Scrolls as little as shows what a run gave: its error, or else the rest of the cell and a figure just under it. The
 * cell's buttons stay in view. Findings are unfolded only where they take no room from that.
 */
export function bringResultIntoView({ view: { element, run }, report }: Panel): void {
  const space = clearSpace()
  const hasFailed = !!report.alerts.querySelector('.fault:not(.mild)')
  const next = element.nextElementSibling
  const figure = next?.matches('figure, .covered') ? next : undefined
  if (!hasFailed && !figure) {
    if (!element.querySelector('.outputs > *, .checks')) report.unfold('.sentences, .variables')
    else if (boxOf(element).bottom - boxOf(run).top < (space.bottom - space.top) / 2) report.unfold('.sentences')
  }
  const { top, bottom } = boxOf(element)
  // The reader has moved on during a slow run.
  if (bottom < 0 || top > innerHeight) return
  const end = boxOf(hasFailed ? report.alerts : (figure ?? element)).bottom
  const distance = Math.min(end - space.bottom, boxOf(run).top - space.top)
  if (distance > 0) scrollBy({ top: distance, behavior: prefersReducedMotion() ? 'auto' : 'smooth' })
}
