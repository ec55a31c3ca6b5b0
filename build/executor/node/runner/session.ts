import { types } from 'node:util'
import type { Execution } from '../../execution.ts'
import type { CellFrame, FileFrame, Frame, Run } from '../../program.ts'
import { ChangeDetector } from '../../shared-state/change-detector.ts'
import { isPath } from '../module-home.ts'
import { isOpaque, type Job, type Untracked } from '../protocol.ts'
import type { AccessReporter } from './access-reporter.ts'
import { packageOf } from './bundle-scripts.ts'
import { send } from './channel.ts'
import { framesOf } from './stack.ts'

/** The lesson that is running, as the patched globals and modules see it. */
export interface Session {
  job: Job
  execution: Execution
  log: AccessReporter
  /** What `process` means in this lesson. */
  process: object
  untracked?: Untracked
  /** Hears of each reason why the lesson could not be cached, and says whether to ignore it, as inside a cached cell. */
  excuses?(reason: Untracked): boolean
  /** The helper or package that is being evaluated. */
  importing?: string
  /** These end the lesson and the process. */
  fail(thrown: unknown, preface?: string): never
  abort(run: Run): never
}

/** The real `process`. While a lesson runs, the global is that lesson's own, from `createProcess`. */
export const nodeProcess: NodeJS.Process = process

/** The globals and modules that lessons share. The runner is reused only if they are unchanged. */
export const sharedState: ChangeDetector = new ChangeDetector(types)

let current: Session | undefined
let retirement: string | undefined

export const session = (): Session | undefined => current

export function setSession(next: Session | undefined): void {
  current = next
}

/** Runs Showwork's own work, whose use of files and clocks is not the lesson's. */
export function unobserved<Result>(work: () => Result): Result {
  const paused = current
  current = undefined
  try {
    return work()
  } finally {
    current = paused
  }
}

/** Makes the lesson run on every build. The first reason is kept, unless a later one is the first to make it opaque. */
export function markUntracked(text: string, kind: Untracked['kind'] = 'impure'): void {
  if (current?.excuses?.({ kind, text })) return
  if (!current || isOpaque(current.untracked) || (current.untracked && kind === 'impure')) return
  const { execution, importing } = current
  const stack = framesOf(new Error())
  // The outermost is the one that the author called, and knows by name.
  const library = importing && !isPath(importing) ? importing : stack.map(packageOf).findLast(Boolean)
  const own = stack.filter((frame) => !packageOf(frame))
  const frames = unobserved(() => withCellsLine(own, execution))
  const by = library && `${importing ? 'while importing' : 'in'} ${library}`
  current.untracked = { kind, text: by ? `${text} ${by}` : text, frames }
  send({ type: 'untracked', reason: current.untracked })
}

/** A stack trace stops short of the cell after a callback, or an `async` function that was compiled to one. */
function withCellsLine(stack: FileFrame[], execution: Execution): Frame[] {
  const frames = execution.locate(stack)
  const last = frames.at(-1) as CellFrame
  if (last.line) return frames
  const [place] = framesOf(execution.runtime.fromLastAwait?.(() => new Error()))
  const [awaiting] = execution.locate(place && [place]) as [CellFrame]
  return awaiting.cell === last.cell ? frames.with(-1, awaiting) : frames
}

/**
 * Makes this the runner's last lesson, since it has touched state that a `ChangeDetector` cannot see. `reason` completes
 * the sentence "The lesson …".
 */
export function retire(reason: string): void {
  retirement ??= reason
}

export const retirementReason = (): string | undefined => retirement
