import { all } from '../client/dom.ts'

/**
 * Shrinks the tables and formulas that are wider than the paper. Chromium counts the pages after `beforeprint`, and before
 * the media query changes. So from then on nothing may grow, or the last pages would be lost.
 */
export function fitWhenPrinted(): void {
  addEventListener('beforeprint', () => atPaperWidth(fitAnew))
  matchMedia('print').addEventListener('change', ({ matches }) => matches && shrink())
}

/** The screen stands in for the paper, with a column as wide as an edition's on A4. */
export function atPaperWidth(measure: () => void): void {
  const { style } = document.querySelector('main') as HTMLElement
  const own = style.cssText
  style.cssText += 'min-width:46.75rem;--printing:1'
  measure()
  style.cssText = own
}

const boxes = (): HTMLElement[] => all('.table,.math,:not(.table)>table,:not(.math)>math')

export function fitAnew(): void {
  for (const { style } of boxes()) style.setProperty('--fit', '1')
  shrink()
}

function shrink(): void {
  // All are measured before any is changed, so that the page is laid out once. An italic letter may lean out of its box.
  const wide = boxes()
    .filter((box) => box.scrollWidth > box.clientWidth + 4)
    .map((box) => [box.style, box.clientWidth / (box.scrollWidth + 9)] as const)
  for (const [style, scale] of wide)
    style.setProperty('--fit', `${scale * Number(style.getPropertyValue('--fit') || 1)}`)
}
