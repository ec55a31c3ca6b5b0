// `Plot.plot`, `Plot.legend` and `Plot.scale`, with our defaults and with everything inside one SVG.
import * as Library from '@observablehq/plot'
import { defaultFontSize, defaultWidth, enlargement, fontFamily } from '../size.ts'
import { fitAxes } from './axes.ts'
import { warnIfBlank } from './blank.ts'
import { fixCellLabels } from './cell-labels.ts'
import { colourOptions, styleMarks } from './colour-scale.ts'
import { checkColumns, namedColumns } from './columns.ts'
import { createDocument, createSvg, setAttributes } from './dom.ts'
import { type Block, layOut, paragraph, tidy } from './finish.ts'
import { type LegendKey, legendKeys, legendOf, legendsOf } from './legends.ts'
import { type Channels, type Mark, prepareMarks } from './marks.ts'
import { noteAxesNumbers, watchFormat } from './numbers.ts'
import { axisKeys, findScales, type Scales, silentMark } from './scales.ts'
import { stabiliseIds } from './stable-ids.ts'
import type { DrawnMark } from './swatches.ts'
import { collectingWarnings, type Warnings } from './warnings.ts'

/** What `figure()` needs to know about an SVG element that `plot` or `legend` returned. */
interface PlotInfo {
  warnings: Warnings
  /** Whether a colour stays the same in both themes, as those of a scheme do. */
  keepsColour(colour: string): boolean
}

type Picture = SVGSVGElement & Library.Plot

export const plotInfo: WeakMap<Element, PlotInfo> = new WeakMap()

export function plot(options: Library.PlotOptions = {}): Picture {
  const warnings: Warnings = new Map()
  const { title, subtitle, caption, style, facet, width = defaultWidth } = options
  const fontSize = fontSizeOf(style, width)
  const marks = prepareMarks(options.marks, warnings)
  checkColumns(facet?.data, namedColumns({ x: facet?.x, y: facet?.y }))
  const axes = axisKeys.filter((key) => options[key]).map((key) => [key, ...watchFormat(options[key])] as const)
  const { svg, scales, drawn } = collectingWarnings(warnings, () =>
    draw({ ...options, ...Object.fromEntries(axes), width }, marks, fontSize, warnings),
  )

  tidy(svg)
  noteAxesNumbers(svg, scales, [
    ...axes.map(([key, , isOwnText]) => ({ ariaLabel: `${key}-axis tick label`, isOwnText })),
    ...marks,
  ])
  warnIfBlank(svg, marks, warnings)
  const labelColours = fixCellLabels(svg, marks)
  if (typeof style === 'string') svg.setAttribute('style', style)
  const frame = { left: 0, top: 0, right: width, bottom: Number(svg.getAttribute('height')) }
  const above = [...paragraph(title, true), ...paragraph(subtitle, false), ...legendsOf(options, scales, drawn)]
  const zoom = options.width === undefined ? enlargement : 1
  layOut(svg, frame, { above, below: paragraph(caption, false), fontSize, zoom })
  stabiliseIds(svg)
  const isFromScheme = schemeOf(options.color, scales)
  svg.legend = (key, more) => {
    const block = legendOf(key as LegendKey, { ...options[key as LegendKey], ...more }, scales, drawn)
    return scales[key] && legendAlone(block, more?.width, { warnings: new Map(), keepsColour: isFromScheme })
  }
  plotInfo.set(svg, { warnings, keepsColour: (colour) => labelColours.includes(colour) || isFromScheme(colour) })
  return svg
}

export function legend(options: Parameters<typeof Library.legend>[0] = {}): SVGSVGElement {
  const warnings: Warnings = new Map()
  const entries = legendKeys.map((key) => [key, typeof options[key] === 'object' ? options[key] : undefined])
  const given: Library.PlotOptions = Object.fromEntries(entries)
  const scales = scalesAlone(given, warnings)
  const key = legendKeys.find((name) => scales[name])
  if (!key) throw new Error('unknown legend type; no scale found')
  const block = legendOf(key, { ...given[key], ...options } as Library.ScaleOptions, scales, [])
  return legendAlone(block, options.width, { warnings, keepsColour: schemeOf(given.color, scales) })
}

export function scale(options: Parameters<typeof Library.scale>[0] = {}): Library.Scale {
  const color = options.color && scalesAlone({ color: options.color }, new Map()).scales.color
  return color ?? collectingWarnings(new Map(), () => Library.scale(options))
}

/** Finds the scales, chooses the defaults from them, and lets Plot draw all but titles and legends. */
function draw(
  options: Library.PlotOptions & { width: number },
  marks: Mark[],
  fontSize: number,
  warnings: Warnings,
): { svg: Picture; scales: Scales; drawn: DrawnMark[] } {
  const document = createDocument()
  const asMarks = marks as unknown as Library.Markish[]
  let scales = findScales({ ...options, document, marks: asMarks })
  let drawn: DrawnMark[] = []
  const fitted = fitAxes({ options, marks, scales, fontSize })
  const color = colourOptions(options.color ?? {}, scales, marks, warnings)
  styleMarks(marks, scales)
  // Plot keeps to a mark's margins, and calls the last mark's `scale` once all the others are set up.
  const last = silentMark({
    ...fitted.margins,
    scale(_channels: unknown, final: Scales, context: { getMarkState(mark: Mark): { channels: Channels } }) {
      scales = final
      const withState = marks.filter((mark) => typeof mark !== 'function')
      drawn = withState.map((mark) => [mark, context.getMarkState(mark).channels])
    },
  })
  const svg = Library.plot({
    ...fitted.options,
    color: { ...color, legend: false },
    symbol: { ...options.symbol, legend: false },
    opacity: { ...options.opacity, legend: false },
    style: typeof options.style === 'string' ? undefined : options.style,
    figure: false,
    document,
    marks: [asMarks, last],
  }) as Picture
  return { svg, scales, drawn }
}

/** Wider plots are shrunk more to fit a phone, so their type is larger. */
function fontSizeOf(style: Library.PlotOptions['style'], width: number): number {
  const given = typeof style === 'string' ? /font-size:\s*([^;]+)/.exec(style)?.[1] : style?.fontSize
  const pixels = /^[\d.]+(?=px|$)/.exec(`${given}`)?.[0]
  return pixels ? Number(pixels) : Math.max(defaultFontSize, Math.min(18, Math.round(width / 40)))
}

function scalesAlone(options: Library.PlotOptions, warnings: Warnings): Scales {
  const document = createDocument()
  return collectingWarnings(warnings, () => {
    const color = colourOptions(options.color ?? {}, findScales({ ...options, document }), [], warnings)
    return findScales({ ...options, color, document })
  })
}

function legendAlone(block: Block, width: number = defaultWidth, found: PlotInfo): SVGSVGElement {
  const svg = createSvg()
  setAttributes(svg, { fill: 'currentColor', 'font-family': fontFamily })
  const frame = { left: 0, top: 0, right: width, bottom: 0 }
  layOut(svg, frame, { above: [], below: [block], fontSize: defaultFontSize, zoom: enlargement })
  stabiliseIds(svg)
  plotInfo.set(svg, found)
  return svg
}

/** d3 writes the colours that it blends as `rgb(r, g, b)`; those that it lists are in the scale's range. */
function schemeOf(given: Library.ScaleOptions | undefined, { scales: { color } }: Scales): PlotInfo['keepsColour'] {
  if (!color || !(given?.scheme || color.interpolate)) return () => false
  const listed = new Set(given?.scheme ? color.range : [])
  const isHex = given?.scheme !== undefined && color.interpolate !== undefined
  return (colour) => listed.has(colour) || /^rgb\(\d+, /.test(colour) || (isHex && /^#[\da-f]{6}$/.test(colour))
}
