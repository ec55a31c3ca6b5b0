import { childrenOf } from './dom.ts'
import type { Mark } from './marks.ts'
import type { Warnings } from './warnings.ts'

/** Plot leaves out what it cannot place, and says nothing even if that is everything. */
export function warnIfBlank(svg: Element, marks: Mark[], warnings: Warnings): void {
  const isData = (kind: unknown): boolean => !/-axis|-grid|frame|^(?:defs|clipPath|marker)$/.test(`${kind}`)
  const groups = childrenOf(svg).filter((group) => isData(group.getAttribute('aria-label') ?? group.localName))
  const hasData = marks.some(({ ariaLabel }) => ariaLabel && isData(ariaLabel))
  if (warnings.size > 0 || !hasData || groups.some(hasShape)) return
  warnings.set(
    'This figure is blank: its marks draw nothing.',
    'Check that the data has rows, and that `x` and `y` name columns with values. A log scale has no place for 0, where bars and areas start.',
  )
}

function hasShape(element: Element): boolean {
  if (element.localName === 'path') return Boolean(element.getAttribute('d'))
  return element.localName !== 'g' || childrenOf(element).some(hasShape)
}
