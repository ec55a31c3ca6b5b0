import type { LibraryName } from '../../package/entries.ts'
import type { Kept } from '../cached/kept.ts'
import type { Lower } from '../compile/javascript.ts'
import type { Settings } from '../inputs.ts'
import type { ImportError } from '../modules.ts'
import type { CellFrame, RunDiagnostic, SourceCell } from '../program.ts'
import type { CellResult, Output } from '../recording.ts'
import type { Packed, PackedText } from '../values/packed.ts'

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

/** The lesson's own cells as the build compiled them, with each cached cell that it published skipped. */
export interface PublishedProgram {
  code: string
  /** The same for engines other than V8. See `instrument`. */
  instrumented: string
  /** The names that the cells declare. */
  names: string[]
  /** For each line of the code, where it comes from. */
  lines: ([cell: number, line: number] | [])[]
}

/** Scripts that the worker gets only if a run needs them. */
export type WorkerPart = LibraryName | 'drawing' | 'compiler' | 'sucrase' | 'buffer' | 'cached'

/** A cached cell, by its place in the run, as the build or an earlier run left it. */
export interface StoredCell {
  cell: number
  kept: Kept
  variables: PackedText | Packed
  /** Set if it was kept in a browser. */
  offLimits?: OffLimits
}

/** What the cells below must not use if a cached cell is to be skipped. */
export interface OffLimits {
  names: string[]
  /** Whether that includes every module. */
  imports: boolean
}

/** What a reader has set, beside the code. */
export interface Choices {
  settings: Settings
  /** 0, or the number that `check --seed` takes. */
  seed: number
}

export interface RunRequest {
  type: 'run'
  cells: SourceCell[]
  /** Whether the `PublishedProgram` is that of these cells. */
  isPublished: boolean
  choices: Choices
  /** The cells whose variables are wanted. */
  watched: number[]
  /** The cached cells to skip. The worker has been sent their `StoredCell`s. */
  skipped: number[]
  /** Whether to send output as it is printed, and not only when its cell ends. */
  isStreamed: boolean
}

/** A worker serves one run at a time. `warm` comes while it waits for one, and warms up the JIT. */
export type Request =
  | { type: 'part'; name: WorkerPart; source: string }
  | { type: 'lesson'; lessonFiles: LessonFiles; program?: PublishedProgram }
  | { type: 'stored'; stored: StoredCell }
  | { type: 'warm'; cells: SourceCell[] }
  | RunRequest

/**
 * A cell's values and claims, and then each of its outputs, as JSON: a page parses that faster than it takes a structured
 * clone. A piece is `null` if it is as this worker last sent it.
 */
export type ResultChange = (string | null)[]

/** A worker's first message. */
export interface Started {
  mayRunScripts: boolean
}

/** Where a run is. It is sent many times a second, once the run is taking a while. */
export interface Busy {
  type: 'busy'
  kind: 'loop' | 'await'
  /** The loop or the `await`, and then its callers. */
  frames: CellFrame[]
}

/** `cell` counts within the run. */
export type Reply =
  | { type: 'began'; cell: number }
  | { type: 'outputs'; cell: number; outputs: Output[] }
  | Busy
  /** Without `change`, the whole result is as this worker last sent it. */
  | { type: 'ended'; cell: number; change?: ResultChange; variables?: VariableView }
  /** A cached cell has run, and can be skipped from now on. */
  | { type: 'kept'; stored: StoredCell }
  /** The run cannot go on without this part, and must start again. */
  | { type: 'lacks'; part: WorkerPart }
  | { type: 'done'; diagnostics: RunDiagnostic[]; unfinished?: { cell: number; result: CellResult } }
  /** Follows `done`, unless the run has left something that could affect the next. Then it is `spent`. */
  | { type: 'reusable' | 'spent' }

/** A value for the variables panel: a summary and, if it holds others, the first of them as a table. */
export interface VariableView {
  text: string
  /** Set if its entries are records, each spread over these columns. */
  columns?: string[]
  rows?: { name: string; cells: VariableView[] }[]
  /** How many rows are left out. */
  more?: number
}
