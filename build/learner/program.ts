// What the build publishes for a lesson's Run buttons. Both sides read these types.
import type { Reach } from '../executor/cached/kept.ts'
import type { SourceCell } from '../executor/program.ts'
import type { Recording } from '../executor/recording.ts'
import type { LessonFiles, PublishedProgram, WorkerPart } from '../executor/worker/messages.ts'
import type { Macros } from '../lesson/defaults.ts'
import type { Description } from '../notebook/description.ts'
import type { ScriptWords } from '../strings/script-words.ts'

/** In the page, so it holds only what is needed before the first click. */
export interface Manifest {
  /** The URL of the lesson's `Published` script. */
  url: string
  /** The URL of its `PublishedNotebook` script. */
  notebook: string
  version: string
  /** A hash of the compiled engine, for cache busting. */
  engine: string
  /** The name under which an edit is saved, by the position of each cell that has buttons. */
  cells: Record<number, string>
}

export interface Published {
  version: string
  /** Seconds a cell. */
  timeout: number
  cells: PublishedCell[]
  /** Positions of cells that run together: the lesson's own, then those that end with an attempt and its check. */
  programs: number[][]
  lessonFiles: LessonFiles
  /** Unset if its own cells must be compiled in the browser. */
  program?: PublishedProgram
  /** The URL of a script with the `StoredCell`s of its first cached cells, and what reaches each of them. */
  cached?: { url: string; reaches: Reach[] }
  words: ScriptWords
  /** As typed, if it shows a value. */
  description?: string
  macros?: PublishedMacros
}

/** For a formula that a run puts in a caption. */
export interface PublishedMacros {
  config?: Macros
  /** The page's formulas that define any, as typed. */
  formulas: { tex: string; cellsAbove: number }[]
}

export interface PublishedCell extends SourceCell {
  /** Its position in the lesson, as in `data-cell`. */
  position: number
  /** The parts that its published run used, which are worth loading before it starts. */
  parts: WorkerPart[]
}

export interface PublishedNotebook {
  description: Description
  /** Without hidden output. */
  recording: Recording
}
