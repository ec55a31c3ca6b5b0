import type { Recording } from './recording.ts'

/** All that a run depends on in a cell. A lesson's program is a list of these. */
export interface SourceCell {
  code: string
  mustThrow?: boolean
  /** An exercise's check, which has `output`: the text that the cell before it printed. */
  isCheck?: boolean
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

/** A diagnostic that does not know the Markdown yet. */
export interface RunDiagnostic {
  severity: 'error' | 'warning'
  message: string
  remedy?: string
  /** The innermost call first. The last is always in a cell. */
  frames: Frame[]
  /** Set when a claim is false, which unlike other errors does not end the run. */
  claim?: string
  /** Set when a cell with `error: true` did not throw, which does not end the run either. */
  didNotThrow?: boolean
}

export interface Run {
  /** After an error, this has the cells up to the one that failed. */
  recording: Recording
  problems: RunDiagnostic[]
  /** It ran to its end without `rng` or `Math.random`, so another seed would change nothing. */
  seedless?: boolean
  needs?: Need[]
}

/** Something beside its cells that a run asked for, and that a run in a browser will ask for again. */
export interface Need {
  /**
   * `data`: a file of the project that the kit read. `import`: a specifier, from the lesson's folder. `builtin`: one of
   * Node's modules that a bundle loaded. `lowered`: code that only a full compiler can read. `beyondLink`: a path, as the
   * cell gave it, by which the kit left a linked folder.
   */
  kind: 'data' | 'import' | 'builtin' | 'lowered' | 'beyondLink'
  name: string
  /** The cell that first used it. Unset if it was only prepared for. */
  cell?: number
}
