import { UserError } from '../../shared/user-error.ts'
import { defaultWidth, enlargement, fontFamily } from '../size.ts'
import { declarations, plainCss } from './css.ts'
import { checkReferences } from './guard.ts'
import type { SvgElement } from './tree.ts'

const pixelsPer: Record<string, number> = { '': 1, px: 1, pt: 4 / 3, pc: 16, in: 96, cm: 37.8, mm: 3.78, em: 16 }

/** The root is a box on the page, so it keeps only what its children inherit: nothing that could move or hide it. */
const inherited =
  /^(?:--|font|fill|stroke|color|text-(?:anchor|rendering)|shape-rendering|paint-order|(?:letter|word)-spacing|dominant-baseline|direction|marker|opacity|id$|preserveAspectRatio$|xml:space$|aria-description$)/

/** The root's attributes, with a size and with defaults for what it would otherwise inherit from the page. */
export function rootAttributes({ name, attributes }: SvgElement): Record<string, string> {
  if (name.toLowerCase() !== 'svg') {
    throw new UserError(
      `A figure must be an <svg> element, not <${name}>.`,
      'Put the shapes inside `<svg viewBox="…">…</svg>`, or pass the options of a plot.',
    )
  }
  const style = declarations(attributes.style ?? '').filter(([property]) => inherited.test(property))
  return {
    ...size(attributes),
    color: 'var(--ink)',
    fill: 'currentColor',
    'font-family': fontFamily,
    'font-size': '16',
    ...Object.fromEntries(Object.entries(attributes).filter(([key]) => inherited.test(key))),
    ...(style.length > 0 && { style: style.map((declaration) => declaration.join(':')).join(';') }),
  }
}

/** A background given to the root, as a shape that is themed like any other. */
export function backdrop({ attributes }: SvgElement, viewBox: string = ''): SvgElement[] {
  const style = attributes.style ?? ''
  checkReferences(plainCss(style))
  const [, fill] = declarations(style).findLast(([property]) => /^background(?:-color)?$/.test(property)) ?? []
  if (!fill || !/^(?:#?\w+|(?:rgb|hsl|var)a?\(.*\))$/.test(fill)) return []
  const [x = '', y = '', width = '', height = ''] = viewBox.split(' ')
  return [{ type: 'element', name: 'rect', attributes: { x, y, width, height, fill, stroke: 'none' }, children: [] }]
}

function size(attributes: Record<string, string>): Record<string, string> {
  const [width, height] = [pixels(attributes.width), pixels(attributes.height)]
  const viewBox = attributes.viewBox ?? attributes.viewbox ?? `0 0 ${width ?? 300} ${height ?? 150}`
  const box = viewBox
    .trim()
    .split(/[\s,]+/)
    .map(Number)
  const [, , boxWidth = 0, boxHeight = 0] = box
  if (box.length !== 4 || !box.every(Number.isFinite) || boxWidth <= 0 || boxHeight <= 0) {
    throw new UserError(
      `This figure's viewBox, "${viewBox}", is not an area.`,
      'Give four numbers: the left edge, the top edge, a width and a height.',
    )
  }
  const ratio = boxWidth / boxHeight
  const natural = Math.max(boxWidth, defaultWidth * enlargement * Math.min(1, ratio))
  const shown = width ?? (height ? height * ratio : natural)
  return { viewBox: box.join(' '), width: `${Math.round(shown)}`, height: `${Math.round(shown / ratio)}` }
}

function pixels(length: string | undefined): number | undefined {
  const [, amount, unit = ''] = /^\s*([\d.]+)([a-z]*)\s*$/.exec(length ?? '') ?? []
  return Number(amount) * (pixelsPer[unit] ?? 0) || undefined
}
