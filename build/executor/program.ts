import type { RunCode } from '../shared/codes.ts'
import type { Recording } from './recording.ts'
import type { Exports } from './sharing.ts'

/** All that a run depends on in a cell. A lesson's program is a list of these. */
export interface SourceCell {
  code: string
  mustThrow?: boolean
  /** An exercise's check, which has `output`: the text that the cell before it printed. */
  isCheck?: boolean
  /** It has `cache: true`. Whether it is then skipped is for the host to decide. */
  isCached?: boolean
}

/** Lines and columns count from 1. */
export interface Position {
  line: number
  column: number
}

/** A position in a cell's own code, so it stays true when the prose around the cell moves. */
export interface CellFrame extends Partial<Position> {
  cell: number
}

/** A position in a script, as a stack trace names it. */
export interface FileFrame extends Partial<Position> {
  file: string
}

export type Frame = CellFrame | FileFrame

/** What went wrong, and how to fix it. */
export interface Explanation {
  code: RunCode
  message: string
  remedy?: string
  /** The name, word or sign that it is about. */
  name?: string
  /** What is probably meant in its place or, for a bracket, its partner. */
  meant?: string
}

/** A diagnostic that has stack frames, and no place in the Markdown yet. */
export interface RunDiagnostic extends Explanation {
  severity: 'error' | 'warning'
  /** The innermost call first. The last is always in a cell. */
  frames: Frame[]
  /** The text of a `false-claim`. */
  claim?: string
  /** What its condition was made of, such as `acc = 0.922`. */
  operands?: string[]
}

export interface Run {
  /** After an error, this has the cells up to the one that failed. */
  recording: Recording
  diagnostics: RunDiagnostic[]
  /** It ran to its end without `rng` or `Math.random`, so another seed would change nothing. */
  seedless?: boolean
  /** The first cell that used one of them, if the run reached its end. Another seed changes nothing above it. */
  firstDraw?: number
  needs?: Need[]
  /** The checksum of each cached cell's stored variables, as far as they could be stored. */
  cached?: number[]
  exports?: Exports
  /** The names of the files that it used, apart from packages. Kept only where solutions are withheld. */
  files?: string[]
}

/** Something beside its cells that a run asked for, and that a run in a browser will ask for again. */
export interface Need {
  /**
   * `data`: a file of the project that the kit read. `import`: a specifier, from the lesson's folder. `builtin`: one of
   * Node's modules that a bundle loaded. `lowered`: code that only esbuild can compile. `beyondLink`: a path, as the
   * cell gave it, by which the kit left a symlinked folder.
   */
  kind: 'data' | 'import' | 'builtin' | 'lowered' | 'beyondLink'
  name: string
  /** The cell that first used it. Unset if it was bundled or compiled in advance, and no cell reached it. */
  cell?: number
}
