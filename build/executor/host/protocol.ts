import type { Runnable } from '../compile/compile.ts'
import type { Lower } from '../compile/javascript.ts'
import type { FileFrame, Run, SourceCell } from '../program.ts'
import type { Input } from './inputs.ts'

/** The runner's end of the socket that it shares with the command. */
export const CHANNEL = 3

/** What the watchdog writes to standard error before it ends a runner. */
export const OUT_OF_MEMORY = 'out of memory'

/** One program to run. Paths are absolute. */
export interface Job {
  cells: SourceCell[]
  /** Set if the command has compiled them already. */
  ready?: Runnable
  /** The files that an earlier try imported, from the lesson's folder, to be bundled with the cells' own imports. */
  preloaded?: string[]
  tries?: number
  root: string
  file: string
  /** The variables that the config names. */
  env: Record<string, string>
  variation: number
  timeout: number
  memory: number
}

/** Helper files and packages, joined into one script that each lesson evaluates afresh. */
export interface Bundle {
  /** Its name in stack traces. It changes with the code. */
  id: string
  /** An expression: a function of a `ModuleHost` and a `require`, which returns a loader for each specifier. */
  code: string
  usesKit: boolean
  /** Why some specifiers cannot be loaded. */
  failures: Record<string, { message: string; remedy: string; frames: FileFrame[] }>
}

/** What a bundle needs from its surroundings. Files are relative to the project. */
export interface ModuleHost {
  kit: object
  builtin(name: string): unknown
  meta(file: string): ImportMeta
  require(file: string): NodeJS.Require
  importFrom(file: string): (specifier: string) => Promise<unknown>
}

export type Loaders = Record<string, () => Promise<Record<string, unknown>>>

/** Questions that a runner asks, and waits for the answer to. */
export interface Questions {
  lower: { ask: { code: string }; answer: ReturnType<Lower> }
  /** The answer leaves out `code` if the runner has had it before, and says which specifiers mean a preloaded file. */
  bundle: {
    ask: { specifiers: string[]; folder: string }
    answer: Omit<Bundle, 'code'> & { code?: string; preloaded: Record<string, string> }
  }
}

export type RunnerMessage =
  | { type: 'started' }
  | { type: 'cell'; cell: number }
  | { type: 'input'; input: Input }
  | { type: 'untracked'; reason: string }
  | { type: 'done'; run: Run; seconds: number; retiring: boolean }
  | { [Type in keyof Questions]: { type: Type } & Questions[Type]['ask'] }[keyof Questions]

/** Whether a lesson that cannot be tracked for this reason could be changing files. */
export function mayWrite(reason: string | undefined): boolean {
  return reason !== undefined && !/^(?:reads|uses|asks|checks) /.test(reason)
}
