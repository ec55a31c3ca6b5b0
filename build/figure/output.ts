// The forms in which a drawn figure is published. `Figure.svg` has its root's start tag alone on the first line.
import { escapeXml } from '../shared/escape.ts'
import type { Figure, Theme } from './figure.ts'
import { palette } from './palette.ts'

const namespace = ' xmlns="http://www.w3.org/2000/svg"'
const colourAttribute = / (?:fill|stroke|(?:stop-|flood-|lighting-)?color|style|filter|from|to|by|values)="[^"]*"/g
const mix = /color-mix\(in srgb, ?(#[\da-f]{6}) ([\d.]+)%, ?(#[\da-f]{6})\)/g

/** For the page: it takes its colours from the page's CSS variables, and shrinks to fit its column. */
export function inlineSvg(figure: Figure, label: string | undefined): string {
  const [root, body] = split(figure.svg)
  // Screen readers get only the figure's label. Plot's labels on plain groups would otherwise be invalid ARIA.
  const marks = `<g aria-hidden="true">${body.slice(0, -'</svg>'.length)}</g></svg>`
  return `${withStyle(root, 'max-width:100%;height:auto;overflow:hidden')}${accessibleName(label)}>${marks}`
}

/** A file for one theme, which needs no CSS. */
export function standaloneSvg(figure: Figure, theme: Theme, label: string | undefined): string {
  const colours = palette[theme]
  const [root, body] = split(resolveColours(figure.svg, colours))
  const [x, y, width, height] = (/ viewBox="([^"]*)"/.exec(root)?.[1] ?? '').split(' ')
  const paper = `<rect x="${x}" y="${y}" width="${width}" height="${height}" fill="${colours['--paper']}" stroke="none"/>`
  // On the page, marks blend with each other and not with the background.
  const marks = body.includes('mix-blend-mode')
    ? `\n<g style="isolation:isolate">${body.slice(0, -'</svg>'.length)}</g>\n</svg>`
    : body
  return `${root}${namespace}${accessibleName(label)}>\n${paper}${marks}\n`
}

/** A file that shows in the light theme on its own, and keeps its colours as CSS variables. */
export function snapshotSvg(figure: Figure): string {
  const [root, body] = split(figure.svg)
  const variables = Object.entries(palette.light).map(([name, colour]) => `${name}:${colour}`)
  return `${root}${namespace}>\n<style>:root{${variables.join(';')};background:var(--paper)}</style>${body}\n`
}

/** The `Figure.svg` that a snapshot was made from. Comments before the root are skipped. */
export function figureFromSnapshot(text: string): string {
  const svg = text.slice(text.search(/^<svg /m)).replaceAll('\r\n', '\n')
  return svg
    .replace(namespace, '')
    .replace(/\n<style>.*<\/style>/, '')
    .trimEnd()
}

/** The root's start tag without its `>`, and all that follows the `>`. */
function split(svg: string): [string, string] {
  const end = svg.indexOf('>')
  return [svg.slice(0, end), svg.slice(end + 1)]
}

function withStyle(root: string, style: string): string {
  return root.includes(' style="') ? root.replace(' style="', ` style="${style};`) : `${root} style="${style}"`
}

function accessibleName(label: string | undefined): string {
  return label ? ` role="img" aria-label="${escapeXml(label)}"` : ' role="img"'
}

function resolveColours(svg: string, colours: Record<string, string>): string {
  // `currentColor` has one meaning throughout, unless an element below the root sets `color`.
  const [root, body] = split(svg)
  const current = /[ ";]color[=:]/.test(body) ? 'currentColor' : (/ color="([^"]*)"/.exec(root)?.[1] ?? 'var(--ink)')
  const resolve = (attribute: string): string =>
    attribute
      .replaceAll('currentColor', () => current)
      .replace(/var\((--[\w-]+)\)/g, (whole, name: string) => colours[name] ?? whole)
      .replace(mix, (_, first: string, percent: string, second: string) => mixed(first, +percent / 100, second))
  const resolved = new Map<string, string>()
  return svg.replace(colourAttribute, (attribute) => {
    if (!resolved.has(attribute)) resolved.set(attribute, resolve(attribute))
    return resolved.get(attribute) as string
  })
}

function mixed(first: string, share: number, second: string): string {
  const channel = (hex: string, at: number): number => Number.parseInt(hex.slice(at, at + 2), 16)
  const channels = [1, 3, 5].map((at) => Math.round(channel(first, at) * share + channel(second, at) * (1 - share)))
  return `#${channels.map((value) => value.toString(16).padStart(2, '0')).join('')}`
}
