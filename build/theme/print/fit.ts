import { all } from '../client/dom.ts'

/**
 * Shrinks the tables and formulas that are wider than the paper. At `beforeprint` the screen's column stands in for it,
 * and is never wider than A4's. When the media query changes, Chromium has laid out the paper itself.
 */
export function fitWhenPrinted(): void {
  addEventListener('beforeprint', fit)
  matchMedia('print').addEventListener('change', fit)
}

export function fit(): void {
  const boxes = all('.table,.math,:not(.table)>table,:not(.math)>math')
  const scale = (scales: number[]): unknown =>
    boxes.map((box, at) => box.style.setProperty('--fit', `${scales[at] ?? 1}`))
  scale([])
  // All are measured before any is changed, so that the page is laid out once. An italic letter may lean out of its box.
  scale(boxes.map((box) => (box.scrollWidth > box.clientWidth + 4 ? box.clientWidth / (box.scrollWidth + 9) : 1)))
}
