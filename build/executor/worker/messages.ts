import type { LibraryName } from '../../package/entries.ts'
import type { Kept } from '../cached/kept.ts'
import type { Lower } from '../compile/javascript.ts'
import type { Settings } from '../inputs.ts'
import type { ImportError } from '../modules.ts'
import type { RunDiagnostic, SourceCell } from '../program.ts'
import type { CellResult, Output } from '../recording.ts'
import type { PackedText } from '../values/packed.ts'

/** All that a lesson's code can reach in a browser. Paths are relative to the project. */
export interface LessonFiles {
  file: string
  /** A file that is not UTF-8 is in Base64. */
  data: [path: string, content: string, encoding?: 'base64'][]
  modules?: { code: string; errors: ImportError[] }
  /** The published cells without their types. */
  erased: [source: string, javascript: string][]
  /** esbuild's output, for the cells that needed it. */
  lowered: [code: string, result: ReturnType<Lower>][]
}

/** Scripts that the worker gets only if a run needs them. */
export type WorkerPart = LibraryName | 'drawing' | 'sucrase' | 'buffer' | 'cached'

/** A cached cell, by its place in the run, as the build left it. */
export interface StoredCell {
  cell: number
  kept: Kept
  variables: PackedText
}

/** What a reader has set, beside the code. */
export interface Choices {
  settings: Settings
  /** 0, or the number that `check --seed` takes. */
  seed: number
}

/** A worker serves one run. `warm` comes while it waits for that, and warms up the JIT. */
export type Request =
  | { type: 'part'; name: WorkerPart; source: string }
  | { type: 'lesson'; lessonFiles: LessonFiles }
  | { type: 'warm'; cells: SourceCell[] }
  | { type: 'run'; cells: SourceCell[]; watched: number[]; stored?: StoredCell[]; choices: Choices }

/** A worker's first message. */
export interface Started {
  mayRunScripts: boolean
}

/** `cell` counts within the run. */
export type Reply =
  | { type: 'began'; cell: number }
  | { type: 'outputs'; cell: number; outputs: Output[] }
  | { type: 'ended'; cell: number; result: CellResult; variables?: VariableView }
  /** The run cannot go on without this part, and must start again. */
  | { type: 'lacks'; part: WorkerPart }
  | { type: 'done'; diagnostics: RunDiagnostic[]; unfinished?: { cell: number; result: CellResult } }

/** A value for the variables panel: a summary and, if it holds others, the first of them as a table. */
export interface VariableView {
  text: string
  /** Set if its entries are records, each spread over these columns. */
  columns?: string[]
  rows?: { name: string; cells: VariableView[] }[]
  /** How many rows are left out. */
  more?: number
}
