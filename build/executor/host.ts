import type { UserError } from '../shared/user-error.ts'
import type { CachedRuntime } from './compile/runtime.ts'
import type { Settings } from './inputs.ts'
import type { Format } from './kit/console.ts'
import type { Drawing, KitServices } from './kit/kit.ts'
import type { Modules } from './modules.ts'
import type { FileFrame, RunDiagnostic } from './program.ts'
import type { Output } from './recording.ts'

/** A `RunDiagnostic` as it arises, before its stack trace is taken. */
export type Report = Omit<RunDiagnostic, 'frames'>

/** What differs between running cells in a build, in a browser, in an exported script and in a notebook. */
export interface Host {
  /** 0, or which of the other seeds to use. */
  variation: number
  settings?: Settings
  format: Format
  modules: Pick<Modules, 'import' | 'meta'>
  drawing(): Drawing
  readBytes(path: string): Promise<Uint8Array>
  parseCsv?: KitServices['parseCsv']
  /** Set if the cells were compiled with some of them cached. */
  cached?: CachedRuntime
  /** Ends the run at once, and where possible in a way that the lesson cannot catch. */
  abort(error: UserError): never
  /** The stack trace of `thrown`, innermost call first, without the host's own. */
  framesOf?(thrown: unknown): FileFrame[]
  /** The cell that started the callback or promise that is running, where the host can tell. */
  origin?(): number
  /** Words for the operands of a false claim, where the cells were compiled with `explainClaims`. */
  describeOperands?(operands: unknown): string[]
  cellBegan?(cell: number): void
  /** Awaited after each cell. It gets the cell's variables only if it was compiled with `exposeVariables`. */
  cellEnded?(cell: number, variables?: Record<string, () => unknown>): Promise<void> | void
  output?(cell: number, output: Output): void
  /** Hears of each warning, and each error that lets the run go on. */
  reported?(report: Report): void
}
