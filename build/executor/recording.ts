import type { Figure } from '../figure/figure.ts'
import type { Control } from './inputs.ts'

/**
 * What one run of a lesson's cells produced, as plain JSON. It depends on the code alone: not on prose, line numbers
 * or the options that decide what is shown.
 */
export interface Recording {
  /** One entry for each cell of the program, in order. */
  cells: CellResult[]
}

export interface CellResult {
  outputs: Output[]
  /** Each key is listed once, by the first cell that recorded it. */
  values: RecordedValue[]
  claims: Claim[]
}

export type Output = TextOutput | TableOutput | FigureOutput

/** Consecutive prints are joined into one output. `error` is what a cell with `error: true` threw. */
export interface TextOutput {
  kind: 'text' | 'error'
  text: string
}

export interface TableOutput {
  kind: 'table'
  /** What `@tbl-name` refers to. */
  name?: string
  caption?: string
  /**
   * A `label` is Markdown, and heads the column in place of its name. Where a column is not wholly `numeric`, `numbers`
   * has the rows that hold a number or a list of them.
   */
  columns: { name: string; label?: string; numeric: boolean; numbers?: number[] }[]
  /** Formatted, with English marks. */
  rows: string[][]
}

export interface FigureOutput extends Figure {
  kind: 'figure'
}

export interface RecordedValue {
  key: string
  type: 'string' | 'number' | 'bigint' | 'boolean'
  /** `String(value)`, from which the prose can ask for other formats. */
  raw: string
  spec?: string
  /** The value in its recorded format. */
  text: string
  /** Set if `input` recorded it. */
  control?: Control
}

export interface Claim {
  text: string
  holds: boolean
}
