// Part of the package's public types, so it imports nothing that users lack.
import type { Diagnostic } from '../shared/diagnostic.ts'

/** Lessons are named by their files, relative to the project. */
export interface BuildResult {
  ok: boolean
  /** The lessons whose cells ran. */
  ran: string[]
  /** The lessons that needed no run. */
  reused: string[]
  /** Why each of `ran` did, and how long it took. */
  runs: Record<string, LessonRun>
  /** Why some lessons run on every build. */
  uncached: Record<string, string>
  /** Why the process that ran some lessons could not be reused for the next. */
  retired: Record<string, string>
  /** The files that interactive lessons publish in order to run. */
  published: Record<string, string[]>
  /** How many files changed. */
  written: number
  removed: number
  seconds: number
  diagnostics: Diagnostic[]
}

export interface LessonRun {
  reason: string
  seconds: number
  /** Cells that `cache: true` would spare an author who edits those below. */
  slowCells?: { line: number; seconds: number }[]
  /** How many cached cells were skipped. */
  restored?: number
}
