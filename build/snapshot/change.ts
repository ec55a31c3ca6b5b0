// How results differ between two sets of snapshots, as plain JSON.
import type { SnapshotFigure, SnapshotOutput } from './snapshot.ts'

type Status = 'added' | 'removed' | 'changed' | 'renamed'

export interface LessonChange {
  id: string
  status: Status
  /** The id that a renamed lesson had. */
  from?: string
  /** Why one of its two snapshots could not be read; the lists are then empty. */
  problem?: string
  values: ValueChange[]
  /** Empty until `changesBetween` adds them, since they need the lesson's prose. */
  sentences: SentenceChange[]
  claims: { text: string; status: 'added' | 'removed' }[]
  outputs: OutputChange[]
  figures: FigureChange[]
}

export interface ValueChange {
  /** `key` or `key:spec`. */
  key: string
  before?: string
  after?: string
  /** Where both are numbers: `+0.25`, `-1.1 points`. */
  difference?: string
}

export interface SentenceChange {
  file: string
  line: number
  /** Set in lessons with several languages. */
  lang?: string
  /** Text, and the values in it that changed. */
  parts: (string | Required<Omit<ValueChange, 'difference'>>)[]
}

export interface OutputChange {
  kind: SnapshotOutput['kind']
  /** A table's caption, or else the cell's label. */
  name?: string
  status: Exclude<Status, 'renamed'>
  lines: DiffLine[]
  /** For people, where a table is too wide: the rows' names beside the columns that changed, a few at a time. */
  narrowed?: DiffLine[]
}

export interface DiffLine {
  /** `…` stands for a run of unchanged lines. */
  mark: ' ' | '-' | '+' | '…'
  text: string
}

export interface FigureChange {
  name: string
  status: Status
  from?: string
  before?: SnapshotFigure
  after?: SnapshotFigure
}
