import { bisectRight } from 'd3'
import { themed } from '../svg/colours.ts'
import { translationOf } from './bounds.ts'
import type { Mark } from './marks.ts'

/** Near-black and near-white, which `themed` does not turn into `--ink` and `--paper`. */
const fixedLabelColours = new Map([
  ['var(--ink)', '#111111'],
  ['var(--paper)', '#fefefe'],
])

/** A scheme's cell is the same in both themes, so a black or white label on it must be. Returns the colours to keep. */
export function fixCellLabels(svg: Element, marks: Mark[]): string[] {
  if (!['cell', 'text'].every((kind) => marks.some(({ ariaLabel }) => ariaLabel === kind))) return []
  const isOnFixedCell = cellFinder(shapesOf(svg, 'cell', 'rect').filter(isFixed))
  let hasFixed = false
  for (const label of shapesOf(svg, 'text', 'text')) {
    const given = fillOf(label)
    const fixed = given.includes('var(') ? undefined : fixedLabelColours.get(themed(given))
    if (!fixed || !isOnFixedCell(originOf(label))) continue
    label.setAttribute('fill', fixed)
    hasFixed = true
  }
  return hasFixed ? [...fixedLabelColours.values()] : []
}

type Point = [x: number, y: number]

/** Any selector but a tag name would have a browser fetch the selector engine. */
function shapesOf(svg: Element, mark: string, tag: string): Element[] {
  const isInMark = ({ parentElement: parent }: Element): boolean =>
    parent !== null && (parent.getAttribute('aria-label') === mark || isInMark(parent))
  return [...svg.querySelectorAll(tag)].filter(isInMark)
}

function fillOf(element: Element | null): string {
  return element ? (element.getAttribute('fill') ?? fillOf(element.parentElement)) : ''
}

function isFixed(cell: Element): boolean {
  return (
    cell.hasAttribute('fill') &&
    !/var\(|^(?:none|transparent|currentColor)$/.test(themed(cell.getAttribute('fill') ?? ''))
  )
}

/** Cells lie on a grid, so the one under a point has the nearest corner above it and to its left. */
function cellFinder(cells: Element[]): (point: Point) => boolean {
  const boxes = cells.map((cell) => {
    const number = (name: string): number => Number(cell.getAttribute(name))
    const [left, top] = originOf(cell)
    return { left: left + number('x'), top: top + number('y'), width: number('width'), height: number('height') }
  })
  const byCorner = new Map(boxes.map((box) => [`${box.left} ${box.top}`, box]))
  const lefts = Float64Array.from(boxes, ({ left }) => left).sort()
  const tops = Float64Array.from(boxes, ({ top }) => top).sort()
  return ([x, y]) => {
    const box = byCorner.get(`${lefts[bisectRight(lefts, x) - 1]} ${tops[bisectRight(tops, y) - 1]}`)
    return box !== undefined && x < box.left + box.width && y < box.top + box.height
  }
}

function originOf(element: Element | null): Point {
  if (!element) return [0, 0]
  const [x, y] = originOf(element.parentElement)
  const [across, down] = translationOf(element)
  return [x + across, y + down]
}
