import type { Markish } from '@observablehq/plot'
import { UserError } from '../../shared/user-error.ts'
import { maxBytes, tooLarge } from '../limit.ts'
import { type Column, checkColumns } from './columns.ts'
import { type IsOwnText, noteNumber } from './numbers.ts'
import type { Warnings } from './warnings.ts'
import { madeMarks, refuseRaster } from './wrappers.ts'

export type Channels = Record<string, { scale?: string | null; value?: ArrayLike<unknown> & Iterable<unknown> }>

/** A mark's internal fields, which Plot's types leave out. `ariaLabel` is its kind, such as "line". */
export interface Mark {
  ariaLabel?: string
  channels: Record<string, { value: unknown }>
  tip?: unknown
  clip?: unknown
  sort?: unknown
  frameAnchor?: string
  fill?: string
  fillOpacity?: number
  opacity?: number
  stroke?: string
  strokeWidth?: number
  strokeLinecap?: string
  strokeDasharray?: string
  symbol?: unknown
  initialize(facets: unknown, facetChannels: unknown, options: unknown): { data: unknown; channels: Channels }
  filter(...values: unknown[]): ArrayLike<number>
  render(index: unknown, scales: unknown, values: { text?: unknown[] }, ...rest: unknown[]): Element | null
  /** Added by us: the channels' values, once they are computed. */
  computed?: Channels
  /** Added by us: the author gave it no colour. */
  isPlain?: boolean
  /** Added by us: its shapes pile up, and need height though there is no y scale. */
  isDodged?: boolean
  /** Added by us, to an axis. */
  isOwnText?: IsOwnText
}

const minBytesPerShape = 30

/** Copies of the author's marks, which can be restyled and drawn twice without touching the originals. */
export function prepareMarks(given: Markish[] | undefined, warnings: Warnings): Mark[] {
  const marks: Mark[] = []
  for (const original of ([given] as unknown[]).flat(99) as (Mark | null | undefined)[]) {
    if (original == null) continue
    checkIsMark(original)
    for (const [message, remedy] of madeMarks.get(original)?.warnings ?? []) warnings.set(message, remedy)
    if (original.ariaLabel === 'raster') refuseRaster()
    if (original.ariaLabel !== 'tip') marks.push(typeof original === 'function' ? original : copyOf(original, warnings))
    // A tip that follows the pointer has a `render` of its own, and shows nothing in a still picture anyway.
    else if (!Object.hasOwn(original, 'render')) {
      warnings.set('A tip needs a script, so it is not drawn.', 'Label points with `Plot.text`.')
    }
  }
  return marks
}

function checkIsMark(mark: object): void {
  if (typeof mark === 'function' || 'render' in Object(mark)) return
  throw new UserError(
    `\`marks\` holds ${typeof mark === 'object' ? 'an object' : `the value ${String(mark)}`}, which is not a mark.`,
    'List marks such as `Plot.dot(rows, { … })`. To leave one out, write `condition ? mark : null`.',
  )
}

/** An accessor such as `(row) => row.scroe` names no column that could be checked, yet leaves the chart empty. */
function warnOfEmpty(channels: Channels, warnings: Warnings): void {
  for (const name of ['x', 'y', 'x1', 'y1', 'x2', 'y2']) {
    const values = channels[name]?.value
    if (!values?.length || Array.prototype.some.call(values, (value) => value !== undefined)) continue
    const message = `The channel \`${name[0]}\` has no value in any row, so its mark draws nothing.`
    warnings.set(message, 'Check the names in its function, and that it returns a value.')
  }
}

function copyOf(original: Mark, warnings: Warnings): Mark {
  const mark: Mark = Object.assign(Object.create(Object.getPrototypeOf(original)), original)
  let state: ReturnType<Mark['initialize']> | undefined
  let shapes = 0
  mark.tip = null
  mark.isPlain = madeMarks.get(original)?.isPlain
  mark.isDodged = madeMarks.get(original)?.isDodged
  mark.isOwnText = madeMarks.get(original)?.isOwnText
  // The author's accessors and transforms run once, unless sorting the facets is a side effect of theirs.
  mark.initialize = (facets, facetChannels, options) => {
    if (state && !(mark.sort && facetChannels)) return state
    state = original.initialize.call(mark, facets, facetChannels, options)
    const columns = Object.entries(mark.channels).map(([channel, { value }]) => [channel, value])
    checkColumns(state.data, columns.filter(([, value]) => typeof value === 'string') as Column[])
    warnOfEmpty(state.channels, warnings)
    mark.computed = state.channels
    return state
  }
  // A figure that is sure to be too large is refused before its elements are made.
  mark.filter = (...values) => {
    const index = original.filter.apply(mark, values)
    shapes += /^(?:dot|rect|bar|cell|text|tick|rule|vector|link|arrow)$/.test(`${mark.ariaLabel}`) ? index.length : 0
    if (shapes * minBytesPerShape > maxBytes) throw tooLarge()
    return index
  }
  if (original.ariaLabel === 'text')
    mark.render = (...values) => withNumbersNoted(original.render.apply(mark, values), values[2].text)
  return mark
}

/** d3 leaves each text's row on its element. */
function withNumbersNoted(group: Element | null, values: unknown[] = []): Element | null {
  for (const text of group?.querySelectorAll('text') ?? [])
    noteNumber(text, values[(text as { __data__?: number }).__data__ as number])
  return group
}
