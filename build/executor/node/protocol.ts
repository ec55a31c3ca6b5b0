import type { FileInputKind, Input } from '../../shared/inputs.ts'
import type { Runnable } from '../compile/compile.ts'
import type { Lower } from '../compile/javascript.ts'
import type { ImportError } from '../modules.ts'
import type { Run, SourceCell } from '../program.ts'

/** The runner's end of the socket that it shares with the command. */
export const CHANNEL = 3

/** What the watchdog writes to standard error before it ends a runner. */
export const OUT_OF_MEMORY = 'out of memory'

/** One program to run. */
export interface Job {
  cells: SourceCell[]
  /** Set if the command has compiled them already. */
  ready?: Runnable
  /** The files that an earlier try imported, from the lesson's folder, to be bundled with the cells' own imports. */
  preloaded?: string[]
  tries?: number
  root: string
  /** The lesson's file, relative to the project. */
  lesson: string
  /** The same file, in the real folder that links lead to. */
  file: string
  /** The variables that the config names. */
  env: Record<string, string>
  variation: number
  timeout: number
  memory: number
}

/** The name of a bundle's first module, which lies in the lesson's folder and only imports the others. */
export const ENTRY = '<imports>'

/** Helper files and packages, joined into one script that each lesson evaluates afresh. */
export interface BundleCode {
  /** Its name in stack traces. It changes with the code. */
  id: string
  /** An expression: a `BundleFunction`. */
  code: string
  usesKit: boolean
  errors: ImportError[]
}

/** A specifier that means one of the job's `preloaded` files. */
export type Alias = [specifier: string, file: string]

/** Questions that a runner asks, and waits for the answer to. */
export interface Questions {
  lower: { ask: { code: string }; answer: ReturnType<Lower> }
  /** The answer leaves out `code` if the runner has had it before. */
  bundle: {
    ask: { specifiers: string[]; folder: string }
    answer: Omit<BundleCode, 'code'> & { code?: string; aliases: Alias[] }
  }
}

/** A file's times come from a coarser clock than `Date.now()`. */
export const clockSlackMilliseconds = 10

/** How the runner found a path, just before a lesson first used it. */
export interface Sighting {
  /** From `stampOf`. */
  stamp: string
  /** Set if it had been written since the run began, and the lesson may have done so unobserved. */
  isFresh: boolean
}

export type RunnerMessage =
  | { type: 'started' }
  | { type: 'cell'; cell: number }
  | { type: 'input'; input: Input; sighting?: Sighting }
  | { type: 'changed'; kind: FileInputKind; name: string }
  | { type: 'write'; file: string; replaces: boolean }
  | { type: 'untracked'; reason: string; isOpaque: boolean }
  | { type: 'done'; run: Run; seconds: number; retiring?: string }
  | { type: 'retired'; reason: string }
  | { [Type in keyof Questions]: { type: Type } & Questions[Type]['ask'] }[keyof Questions]
