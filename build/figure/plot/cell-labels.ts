import { bisectRight } from 'd3'
import { themed } from '../svg/colours.ts'
import { translationOf } from './bounds.ts'
import type { Mark } from './marks.ts'

/** Near-black and near-white, which `themed` does not turn into `--ink` and `--paper`. */
export const fixedLabelColours = new Map([
  ['var(--ink)', '#111111'],
  ['var(--paper)', '#fefefe'],
])

/** A cell in a scheme's colour looks the same in both themes, so a black or white label on it must too. */
export function fixCellLabels(svg: Element, marks: Mark[]): boolean {
  if (!['cell', 'text'].every((kind) => marks.some(({ ariaLabel }) => ariaLabel === kind))) return false
  const isOnFixedCell = cellFinder([...svg.querySelectorAll('[aria-label="cell"] rect[fill]')].filter(isFixed))
  let hasFixed = false
  for (const label of svg.querySelectorAll('[aria-label="text"] text')) {
    const given = label.closest('[fill]')?.getAttribute('fill') ?? ''
    const fixed = given.includes('var(') ? undefined : fixedLabelColours.get(themed(given))
    if (!fixed || !isOnFixedCell(originOf(label))) continue
    label.setAttribute('fill', fixed)
    hasFixed = true
  }
  return hasFixed
}

type Point = [x: number, y: number]

function isFixed(cell: Element): boolean {
  return !/var\(|^(?:none|transparent|currentColor)$/.test(themed(cell.getAttribute('fill') ?? ''))
}

/** Cells lie on a grid, so the one under a point has the nearest corner above it and to its left. */
function cellFinder(cells: Element[]): (point: Point) => boolean {
  const boxes = cells.map((cell) => {
    const [x = 0, y = 0, width = 0, height = 0] = ['x', 'y', 'width', 'height'].map((name) =>
      Number(cell.getAttribute(name)),
    )
    const [left, top] = originOf(cell)
    return { left: left + x, top: top + y, width, height }
  })
  const byCorner = new Map(boxes.map((box) => [`${box.left} ${box.top}`, box]))
  const [lefts, tops] = [
    Float64Array.from(boxes, ({ left }) => left).sort(),
    Float64Array.from(boxes, ({ top }) => top).sort(),
  ]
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
