// Post-processing of Plot's SVG.
import { type Box, boundsOf } from './bounds.ts'
import { append, childrenOf, setAttributes } from './dom.ts'
import { wrap } from './text.ts'

/** Something above or below a plot: it draws itself from the origin of a group, and returns its height. */
export type Block = (group: Element, width: number, fontSize: number) => number

interface Layout {
  above: Block[]
  below: Block[]
  fontSize: number
  /** How much larger than drawn the picture is shown. */
  zoom: number
}

/** Removes Plot's <style> and warning icon, and gives the axes the muted colour. */
export function tidy(svg: Element): void {
  for (const child of childrenOf(svg)) {
    const label = child.getAttribute('aria-label') ?? ''
    if (child === svg.firstElementChild && child.localName === 'style') child.remove()
    else if (child.localName === 'text' && child.textContent?.startsWith('\u26a0')) child.remove()
    else if (/^[xy]-axis tick/.test(label)) mute(child, label.endsWith('label') ? 'fill' : 'stroke')
    else if (label === 'text' && /^ | {2}/.test(child.textContent ?? '')) {
      for (const text of child.querySelectorAll('text')) text.setAttribute('style', 'white-space:pre')
    }
  }
}

function mute(axis: Element, paint: string): void {
  if ((axis.getAttribute(paint) ?? 'currentColor') === 'currentColor') axis.setAttribute(paint, 'var(--muted)')
}

/** Adds titles and legends, and widens the viewBox to hold every text. The plot's own coordinates stay as they are. */
export function layOut(svg: Element, frame: Box, { above, below, fontSize, zoom }: Layout): void {
  const box = boundsOf(svg, frame, fontSize, 'middle')
  const [left, width] = [box.left + 3, box.right - box.left - 6]
  const place = (block: Block, topOf: (height: number) => number): number => {
    const group = append(svg, 'g', { 'text-anchor': 'start' })
    const height = Math.ceil(block(group, width, fontSize)) + 4
    const reach = boundsOf(group, { left: 0, top: 0, right: width, bottom: height }, fontSize, 'start').right
    group.setAttribute('transform', `translate(${left},${topOf(height)})`)
    box.right = Math.max(box.right, left + reach)
    return height
  }
  for (const block of above.toReversed()) box.top -= place(block, (height) => box.top - height + 2)
  for (const block of below) box.bottom += place(block, () => box.bottom + 4)
  const size = [box.right - box.left, box.bottom - box.top] as const
  setAttributes(svg, {
    viewBox: [box.left, box.top, ...size].join(' '),
    width: Math.round(size[0] * zoom),
    height: Math.round(size[1] * zoom),
    'font-size': fontSize,
  })
}

/** A title, subtitle or caption, wrapped to the picture's width. */
export function paragraph(content: string | Node | null | undefined, isTitle: boolean): Block[] {
  if (content == null) return []
  const text = typeof content === 'object' ? (content.textContent ?? '') : `${content}`
  const style = isTitle ? { 'font-weight': 600 } : { fill: 'var(--muted)' }
  const draw: Block = (group, width, fontSize) => {
    const size = isTitle ? fontSize + 2 : fontSize
    const lines = wrap(text, isTitle ? width / 1.15 : width, size).split('\n')
    for (const [i, line] of lines.entries())
      append(group, 'text', { y: size * (1.1 + i * 1.3), 'font-size': size, ...style }, line)
    return size * (0.2 + lines.length * 1.3)
  }
  return [draw]
}
