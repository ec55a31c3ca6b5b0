// What the command and a runner send each other.

import type { FileInputKind, Input } from '../../shared/inputs.ts'
import type { Kept } from '../cached/kept.ts'
import type { Runnable } from '../compile/compile.ts'
import type { Lower } from '../compile/javascript.ts'
import type { Settings } from '../inputs.ts'
import type { Frame, Need, Run, SourceCell } from '../program.ts'
import type { CellResult } from '../recording.ts'
import type { ExportTarget, JobImports } from '../sharing.ts'
import type { Bundled } from './bundling/bundle.ts'
import type { PackedFile } from './packing/packed-files.ts'

/** The runner's file descriptor for its socket to the command. */
export const CHANNEL = 3

/** What the watchdog writes to stderr before it kills a runner. V8's own report has these words too. */
export const OUT_OF_MEMORY = 'out of memory'

/** One program to run. */
export interface Job {
  cells: SourceCell[]
  /** Set if the command has compiled them already. */
  precompiled?: Runnable
  /** The files that an earlier try imported, from the lesson's folder, to be bundled with the cells' own imports. */
  preloaded?: string[]
  tries?: number
  root: string
  /** The lesson's file, relative to the project. */
  lesson: string
  /** The same file, in the real folder that symlinks lead to. */
  file: string
  /** The environment variables that the config names. */
  env: Record<string, string>
  variation: number
  settings?: Settings
  /** Unset if every cell is to run as an ordinary one. */
  cached?: CachedCellsJob
  imports?: JobImports
  exportTarget?: ExportTarget
  /** Send each cell's results as it ends. */
  streams?: boolean
  timeout: number
  memory: number
}

export interface CachedCellsJob {
  /** By cell: the file of its variables, which is read if the cell is `stored`, and else written. */
  cells: Record<number, { file: string; stored?: Stored }>
  /**
   * `use` skips what is stored and keeps the rest. `read` runs the rest as ordinary cells. `renew` skips none, and a cell
   * that cannot be cached is then no error.
   */
  mode: 'use' | 'read' | 'renew'
}

/** All that a runner needs in order to skip a cached cell. */
export interface Stored {
  kept: Kept
  packedFile: PackedFile
  /** Those of the run up to the cell's end. */
  needs: Need[]
  /** Of the values that it got from the cells above, if those are impure. */
  fingerprint?: string
  /** Files that the run itself may change, and that must be like this when the cell is reached. */
  files: Input[]
  writes: boolean
  /** Whether a browser can restore it. */
  isPortable: boolean
  /** The project's folder, if a variable holds a path in it. */
  root?: string
}

/** A specifier that means one of the job's `preloaded` files. */
export type Alias = [specifier: string, file: string]

/** A runner waits for the answer to these. */
export type Question =
  | { type: 'lower'; code: string }
  | { type: 'bundle'; specifiers: string[]; folder: string }
  | { type: 'shared'; changed: string[]; others: string[] }

export interface Answers {
  lower: ReturnType<Lower>
  /** For each of `others`, one of the `changed` modules with which it has a file in common. */
  shared: (string | undefined)[]
  /** It leaves out `code` if the runner has had that before. */
  bundle: Pick<Bundled, 'id' | 'usesKit' | 'errors'> & { code?: string; aliases: Alias[] }
}

/** A file's mtime and ctime come from a coarser clock than `Date.now()`. */
export const clockSlackMilliseconds = 10

/** How the runner found a path, just before a lesson first used it. */
export interface PathState {
  /** From `stampOf`. */
  stamp: string
  /** Set if its ctime is later than the start of an opaque run, which may therefore have written it unobserved. */
  changedInRun: boolean
}

/** Why a run cannot be cached. */
export interface Untracked {
  /**
   * `impure`: it uses the clock or the network, say, but we see all its reads and writes of files. The other two make a
   * run *opaque*: it may use files unobserved, through a child process or worker thread, or through native code.
   */
  kind: 'impure' | 'subprocess' | 'native'
  /** Completes the sentence "The lesson …". */
  text: string
  /** Where it did so, without the frames of packages. */
  frames?: Frame[]
}

export const isOpaque = (reason: Untracked | undefined): boolean => reason !== undefined && reason.kind !== 'impure'

/** `keeping` comes as a cell begins to run, with the needs so far. */
export type CachedCellMessage =
  | { type: 'keeping'; cell: number; needs: Need[] }
  | { type: 'kept'; cell: number; stored: Stored }
  | { type: 'restored'; cell: number }

/** To *retire* a runner is to end it, and not reuse it. The reason is only shown, and completes "The lesson …". */
export type RunnerMessage =
  | { type: 'started' }
  | { type: 'cell'; cell: number }
  | { type: 'ended'; cell: number; result: CellResult }
  | CachedCellMessage
  /** What is stored of the cell turns out to be stale or damaged, so the job must start again without it. */
  | { type: 'unrestorable'; cell: number }
  | { type: 'input'; input: Input; state?: PathState }
  | { type: 'changed'; kind: FileInputKind; name: string }
  | { type: 'write'; file: string; replaces: boolean }
  | { type: 'untracked'; reason: Untracked }
  | { type: 'done'; run: Run; seconds: number; retiring?: string }
  | { type: 'retired'; reason: string }
  | Question
