// The entry to everything that draws. It is heavy, so it is bundled apart and loaded only by lessons that need it.

import { checkOptions, type FunctionOptions, isString } from '../shared/options.ts'
import { placeholderSyntax } from '../shared/placeholder.ts'
import { UserError } from '../shared/user-error.ts'
import type { Figure, FigureOptions, Warn } from './figure.ts'
import * as Plot from './plot/namespace.ts'
import { plot, plotInfo } from './plot/plot.ts'
import { numberTexts } from './svg/numbers.ts'
import { parseSvg } from './svg/parse.ts'
import { serialise } from './svg/serialise.ts'
import { inlineStyleSheets } from './svg/style-sheets.ts'
import { hasStyleSheet, treeOf } from './svg/tree.ts'

export { sharedObjects } from './shared-objects.ts'
export { Plot }

export type FigureSource = Plot.PlotOptions | Plot.Markish | Element | string

const placeholder = new RegExp(placeholderSyntax, 'u')
const text = { accepts: isString, expected: 'a string' }
const figureOptions: FunctionOptions = {
  owner: 'A figure',
  usage: "Write `{ caption: '…', alt: '…' }`.",
  rules: { caption: text, alt: text },
  quote: '`',
  unknown: (name) => [
    `A figure has no option \`${name}\`.`,
    "Its options are `caption` and `alt`. Plot's options go beside `marks`.",
  ],
  wrong: (name) => [`The \`${name}\` of a figure must be a string.`, 'Put the text in quotes.'],
}

/** Draws and guards one figure. Bad input is thrown as a `UserError`. */
export function drawFigure(name: string, source: FigureSource, options: FigureOptions, warn: Warn): Figure {
  checkOptions(options, figureOptions)
  const texts = Object.fromEntries(Object.entries(options).filter(([, value]) => value?.trim()))
  const drawing = typeof source === 'string' || isElement(source) ? source : plot(plotOptions(source))
  const info = typeof drawing === 'string' ? undefined : plotInfo.get(drawing)
  for (const [message, remedy] of info?.warnings ?? []) warn(message, remedy)
  const tree = typeof drawing === 'string' ? parseSvg(drawing) : treeOf(drawing)
  if (hasStyleSheet(tree)) inlineStyleSheets(tree, warn)
  const svg = serialise(tree, name, warn, info?.keepsColour)
  warnOfPlaceholder(svg, warn)
  const numbers = numberTexts(tree)
  return { name, ...texts, svg, ...(numbers.length > 0 && { numbers }) }
}

function warnOfPlaceholder(svg: string, warn: Warn): void {
  const [typed] = (svg.includes('{{') && placeholder.exec(svg)) || []
  if (!typed) return
  warn(
    `\`${typed}\` is drawn as typed: placeholders are not filled in inside a picture.`,
    // biome-ignore lint/suspicious/noTemplateCurlyInString: it shows the author one
    'Put the value in with a template string, as in `Peak ${peak}`, or move the text to the caption.',
  )
}

function isElement(source: unknown): source is Element {
  return (source as Partial<Element> | null | undefined)?.nodeType === 1
}

function plotOptions(source: unknown): Plot.PlotOptions {
  if (typeof source === 'object' && source !== null) {
    const isMark = 'render' in source || (Array.isArray(source) && source.flat(9).some((mark) => mark?.render))
    if (isMark) return { marks: [source as Plot.Markish] }
    if ('marks' in source) return source as Plot.PlotOptions
    if ('then' in source) throw new UserError('The source of this figure is a promise.', 'Put `await` before it.')
  }
  throw new UserError(
    'The source of a figure must be Plot options with `marks`, an SVG element or an SVG string.',
    "Write, for example, `figure('curve', { marks: [Plot.lineY(values)] })`.",
  )
}
