import { themed } from '../svg/colours.ts'
import type { Mark } from './marks.ts'

/** Black and white that do not stand for ink and paper. */
export const fixedInks = new Map([
  ['var(--ink)', '#111111'],
  ['var(--paper)', '#fefefe'],
])

/** Cells in a scheme's colours look the same in both themes, so the black and white labels on them must too. */
export function fixCellLabels(svg: Element, marks: Mark[]): boolean {
  if (!['cell', 'text'].every((kind) => marks.some(({ ariaLabel }) => ariaLabel === kind))) return false
  const fill = svg.querySelector('[aria-label="cell"] rect[fill]')?.getAttribute('fill')
  if (!fill || fill.includes('var(')) return false
  const labels = svg.querySelectorAll('[aria-label="text"][fill], [aria-label="text"] [fill]')
  for (const label of labels) {
    const fixed = fixedInks.get(themed(label.getAttribute('fill') ?? ''))
    if (fixed) label.setAttribute('fill', fixed)
  }
  return true
}
