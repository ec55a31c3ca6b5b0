import type { Execution } from '../../execution.ts'
import type { Run } from '../../program.ts'
import type { Job } from '../protocol.ts'
import { send } from './channel.ts'
import { Footprint } from './footprint.ts'
import type { ReadLog } from './read-log.ts'

/** The lesson that is running, as the patched globals and modules see it. */
export interface Session {
  job: Job
  execution: Execution
  log: ReadLog
  /** What `process` means in this lesson. */
  process: object
  /** Why it cannot be cached. */
  untracked?: string
  isOpaque?: boolean
  /** The helper or package that is being evaluated. */
  importing?: string
  /** These end the lesson and the process. */
  fail(thrown: unknown, preface?: string): never
  abort(run: Run): never
}

/** All that lessons share in this process. It serves another lesson only if this is unchanged. */
export const shared: Footprint = new Footprint()

let current: Session | undefined
let retirement: string | undefined

export const session = (): Session | undefined => current

export function enter(next: Session | undefined): void {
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

/**
 * Makes the lesson run on every build. `reason` completes the sentence "The lesson …". `isOpaque` says that it may
 * also read and write files in a way that we cannot observe.
 */
export function cannotTrack(reason: string, { isOpaque = false } = {}): void {
  if (!current || current.isOpaque || (current.untracked !== undefined && !isOpaque)) return
  current.untracked = current.importing ? `${reason} while importing ${current.importing}` : reason
  current.isOpaque = isOpaque
  send({ type: 'untracked', reason: current.untracked, isOpaque })
}

/**
 * Makes this the process's last lesson, since it has touched state that no comparison can see. `reason` completes the
 * sentence "The lesson …".
 */
export function retire(reason: string): void {
  retirement ??= reason
}

export const retirementReason = (): string | undefined => retirement
