// Plot's marks and transforms hide the column names that they are given, so these wrappers note them on the way in.
import * as Library from '@observablehq/plot'
import { UserError } from '../../shared/user-error.ts'
import { type Column, checkColumns, namedColumns } from './columns.ts'
import { type IsOwnText, watchFormat } from './numbers.ts'
import { collectingWarnings, type Warnings } from './warnings.ts'

interface Notes {
  /** `undefined` once an author's own transform may have changed the rows. */
  columns: Column[] | undefined
  warnings: Warnings
  isDodged?: boolean
  /** The transform that the notes were made for. */
  transform?: unknown
}

/** Plot copies options by spreading them, so a symbol passes from transform to transform, and on to the mark. */
const notesKey = Symbol('notes')
type Options = Record<string, unknown> & { [notesKey]?: Notes }
type Call = (...values: unknown[]) => unknown

/** What the wrapper noted when each mark was created. A plain mark was given no colour. */
export const madeMarks: WeakMap<
  object,
  Pick<Notes, 'warnings' | 'isDodged'> & { isPlain: boolean; isOwnText?: IsOwnText }
> = new WeakMap()

export function wrappedMarks(): typeof Library {
  return wrapAll((name, call, values) => {
    const [data, options] = [values[0], Object(values[1]) as Options]
    const { columns, warnings, isDodged } = notesOn(options)
    const named = name === 'auto' ? namedColumns({ ...((Library.autoSpec as Call)(...values) as Options) }) : columns
    // These two marks compute a column of their own.
    const computed = name === 'density' ? 'density' : name === 'contour' ? 'value' : undefined
    checkColumns(data, named?.filter(([channel, column]) => column !== computed || !/fill|stroke/.test(channel)) ?? [])
    const made = collectingWarnings(warnings, () => call(...withOurColours(name, values)))
    const isPlain = !(options.fill ?? options.stroke ?? options.color) && (name === 'auto' || !Array.isArray(made))
    for (const mark of [made].flat(9) as (object | null)[])
      if (mark) madeMarks.set(mark, { warnings, isPlain, isDodged })
    return made
  })
}

export function wrappedAxes(): typeof Library {
  return wrapAll((_name, call, values) => {
    // An axis may be given its options alone.
    const [last, isOwnText] = watchFormat(values.at(-1) as Options | undefined)
    const made = call(...values.slice(0, -1), last)
    for (const mark of made as (object | null)[])
      if (mark) madeMarks.set(mark, { warnings: new Map(), isPlain: false, isOwnText })
    return made
  })
}

/** Plot gives these marks colours of its own, which follow neither the theme nor the palette. */
function withOurColours(name: string, values: unknown[]): unknown[] {
  const [data, options] = [values[0], values[1] as Options | undefined]
  if (/^difference[XY]$/.test(name)) {
    return [data, { positiveFill: 'var(--series-1)', negativeFill: 'var(--series-2)', ...options }]
  }
  if (!/^box[XY]$/.test(name) || options?.fill !== undefined) return values
  return [data, { fillOpacity: 0.4, ...options, fill: 'var(--series-1)' }]
}

export function wrappedTransforms(): typeof Library {
  return wrapAll((name, call, values) => {
    // The first argument of these names reducers, and not columns.
    const options = Object(/^(?:bin|group|hexbin|map$|select$)/.test(name) ? values[1] : values.at(-1))
    const notes = notesOn(options)
    if (name === 'transform' || name === 'initializer') notes.columns = undefined
    if (name === 'dodgeY') notes.isDodged = true
    if (name === 'filter' || name === 'sort') notes.columns?.push(...namedColumns({ [name]: values[0] }))
    const made = collectingWarnings(notes.warnings, () => call(...values)) as Options
    return { ...made, [notesKey]: { ...notes, transform: made.transform } }
  })
}

export function refuseRaster(): never {
  throw new UserError(
    'A raster mark paints pixels, and a figure must be vector.',
    'Use `Plot.cell` for a grid of values, or `Plot.contour` for a smooth field.',
  )
}

function notesOn(options: Options): Notes {
  const inner: Notes = options[notesKey] ?? { columns: [], warnings: new Map() }
  const isKnown = options.transform == null || options.transform === inner.transform
  const columns = isKnown ? inner.columns?.concat(namedColumns(options)) : undefined
  return { ...inner, columns, warnings: new Map(inner.warnings) }
}

function wrapAll(wrapper: (name: string, call: Call, values: unknown[]) => unknown): typeof Library {
  const entries = Object.entries(Library).map(([name, call]) => {
    const wrapped = (...values: unknown[]): unknown => wrapper(name, call as Call, values)
    return [name, Object.defineProperty(wrapped, 'name', { value: name })]
  })
  return Object.fromEntries(entries)
}
