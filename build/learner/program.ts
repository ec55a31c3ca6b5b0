// What the build publishes for a lesson's Run buttons. Both sides read these types.
import type { Lower } from '../executor/compile/javascript.ts'
import type { SourceCell } from '../executor/program.ts'
import type { Recording } from '../executor/recording.ts'
import type { Description } from '../notebook/description.ts'
import type { ScriptWords } from '../strings/script-words.ts'

/** In the page, so it holds only what is needed before the first click. */
export interface Manifest {
  /** The URL of the lesson's `Published` script. */
  url: string
  /** The URL of its `PublishedNotebook` script. */
  notebook: string
  version: string
  /** Names the compiled engine, so that a browser fetches a new release afresh. */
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
  surroundings: Surroundings
  words: ScriptWords
  /** As typed, if it shows a value. */
  description?: string
}

export interface PublishedCell extends SourceCell {
  /** Its position in the lesson, as in `data-cell`. */
  position: number
  /** The parts that its published run used, which are worth loading before it starts. */
  parts: WorkerPart[]
}

/** All that a lesson's code can reach. Paths are relative to the project. */
export interface Surroundings {
  file: string
  /** A file that is not UTF-8 is in Base64. */
  data: [path: string, content: string, encoding?: 'base64'][]
  modules?: { code: string; failures: [specifier: string, cause: { message: string; remedy: string }][] }
  /** The published cells without their types. */
  erased: [source: string, javascript: string][]
  /** The full compiler's answers, for the cells that needed it. */
  lowered: [code: string, result: ReturnType<Lower>][]
}

/** Scripts that the worker gets only if a run needs them. */
export type WorkerPart = 'drawing' | 'svgo' | 'sucrase' | 'buffer'

export interface PublishedNotebook {
  description: Description
  /** Without hidden output. */
  recording: Recording
}
