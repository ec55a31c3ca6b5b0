import type { FigureSource, Plot } from '../../figure/drawing.ts'
import type { FigureOptions } from '../../figure/figure.ts'
import type { CsvRow } from './csv/csv.ts'
import type { Value } from './format.ts'
import type { InputFunction } from './input-options.ts'
import type { CsvOptions } from './read-options.ts'
import type { Rng } from './rng.ts'
import type { TableOptions } from './table.ts'
import type { TextOptions } from './text.ts'

/** What cells have without an import, and helper files import from `showwork`. */
export interface Kit {
  /** Names a value for the prose, where `{{key}}` shows it, and returns the value. `spec` is a Python format. */
  record<T extends Value>(key: string, value: T, spec?: string): T
  /**
   * A slider, choice, switch or text field for readers. It records `key`, and returns `value` in a build and the
   * reader's setting in a browser.
   */
  input: InputFunction
  /** Draws Observable Plot options, an SVG element or an SVG string as a figure for both themes. */
  figure(name: string, source: FigureSource, options?: FigureOptions): void
  /** Observable Plot. */
  Plot: typeof Plot
  /** Shows an array of objects as a table. */
  table(rows: readonly object[], options?: TableOptions): void
  /** States something that the prose relies on. The build fails if it is false. */
  claim(text: string, condition: boolean): void
  /** Random numbers, in the same streams as Python's `random.Random(seed)`. */
  rng(seed: number | bigint): Rng
  /** Reads a CSV file beside the lesson as an array of objects. */
  readCsv<Row = CsvRow>(path: string | URL, options?: CsvOptions): Promise<Row[]>
  /** Reads a JSON file beside the lesson. */
  // biome-ignore lint/suspicious/noExplicitAny: as with JSON.parse, authors may use the data without declaring its type
  readJson<Data = any>(path: string | URL): Promise<Data>
  // biome-ignore lint/suspicious/noExplicitAny: the same, in a signature of its own so that `paths.map(readJson)` fits the first
  readJson<Data = any>(path: string | URL, options?: TextOptions): Promise<Data>
  /** Reads a text file beside the lesson. */
  readText(path: string | URL): Promise<string>
  readText(path: string | URL, options?: TextOptions): Promise<string>
}

/** The type check fails if a member of `Kit` is missing here. */
const members: Record<keyof Kit, true> = {
  record: true,
  input: true,
  figure: true,
  Plot: true,
  table: true,
  claim: true,
  rng: true,
  readCsv: true,
  readJson: true,
  readText: true,
}

export const kitNames = Object.keys(members) as readonly (keyof Kit)[]

/** Whether a name means something in a cell without being declared. */
export function isAmbient(name: string): boolean {
  return Object.hasOwn(members, name) || name in globalThis
}
