import { childrenOf } from './dom.ts'
import { textWidth } from './text.ts'

export interface Box {
  left: number
  top: number
  right: number
  bottom: number
}

interface Inherited {
  x: number
  y: number
  fontSize: number
  anchor: string
  /** How much wider than usual the type is. */
  stretch: number
}

/** The least box that holds `frame` and the texts and dots of `parent`. What is placed far outside is not counted. */
export function boundsOf(parent: Element, frame: Box, fontSize: number, anchor: string): Box {
  const box = { ...frame }
  const [slackX, slackY] = [(frame.right - frame.left) / 2, Math.max(150, (frame.bottom - frame.top) / 2)]
  const isNear = (x: number, y: number, share: number): boolean =>
    Math.max(frame.left - x, x - frame.right) <= slackX * share &&
    Math.max(frame.top - y, y - frame.bottom) <= slackY * share
  const include = (x: number, y: number, radius = 0): void => {
    box.left = Math.min(box.left, Math.floor(x - radius))
    box.right = Math.max(box.right, Math.ceil(x + radius))
    box.top = Math.min(box.top, Math.floor(y - radius))
    box.bottom = Math.max(box.bottom, Math.ceil(y + radius))
  }
  const visit = (element: Element, outer: Inherited): void => {
    const name = element.localName
    if (name === 'circle') {
      const [x, y] = [outer.x + Number(element.getAttribute('cx')), outer.y + Number(element.getAttribute('cy'))]
      if (isNear(x, y, 0.01)) include(x, y, Number(element.getAttribute('r')) + 1)
    } else if (name === 'text') {
      const at = inherit(element, outer)
      if (isNear(at.x, at.y, 1)) eachCorner(element, at, include)
    } else if ((name === 'g' || name === 'a') && !element.hasAttribute('clip-path')) {
      const at = inherit(element, outer)
      for (const child of childrenOf(element)) visit(child, at)
    }
  }
  for (const child of childrenOf(parent)) visit(child, { x: 0, y: 0, fontSize, anchor, stretch: 1 })
  return box
}

export function translationOf(element: Element): [x: number, y: number] {
  const [, x = 0, y = 0] = /translate\(([^,)]+)(?:,([^)]+))?\)/.exec(element.getAttribute('transform') ?? '') ?? []
  return [Number(x), Number(y)]
}

function inherit(element: Element, outer: Inherited): Inherited {
  const [x, y] = translationOf(element)
  const isWide = element.hasAttribute('font-weight') || element.hasAttribute('font-family')
  return {
    x: outer.x + x,
    y: outer.y + y,
    fontSize: length(element.getAttribute('font-size'), outer.fontSize) || outer.fontSize,
    anchor: element.getAttribute('text-anchor') ?? outer.anchor,
    stretch: isWide ? 1.15 : outer.stretch,
  }
}

function eachCorner(text: Element, at: Inherited, see: (x: number, y: number) => void): void {
  const { x, y, fontSize, anchor, stretch } = at
  const turn = (Number(/rotate\(([^,)]+)/.exec(text.getAttribute('transform') ?? '')?.[1] ?? 0) * Math.PI) / 180
  const [cos, sin] = [Math.cos(turn), Math.sin(turn)]
  const measure = (element: Element, name: string): number => length(element.getAttribute(name), fontSize)
  const runs = childrenOf(text).filter((child) => child.localName === 'tspan')
  let baseline = runs.length > 0 ? measure(text, 'y') : 0
  for (const line of runs.length > 0 ? runs : [text]) {
    baseline = (line.hasAttribute('y') ? measure(line, 'y') : baseline) + measure(line, 'dy')
    const width = textWidth(line.firstChild?.nodeValue ?? '', fontSize) * stretch
    const start = measure(line, 'x') - width * (anchor === 'middle' ? 0.5 : anchor === 'end' ? 1 : 0)
    for (const across of [start, start + width]) {
      for (const down of [baseline - fontSize * 1.1, baseline + fontSize * 0.35])
        see(x + across * cos - down * sin, y + across * sin + down * cos)
    }
  }
}

function length(value: string | null, fontSize: number): number {
  const amount = Number.parseFloat(value ?? '') || 0
  if (value?.endsWith('em')) return amount * fontSize
  return value?.endsWith('%') ? amount * (fontSize / 100) : amount
}
