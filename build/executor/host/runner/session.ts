import type { Execution } from '../../execution.ts'
import type { Run } from '../../program.ts'
import type { InputLog } from '../inputs.ts'
import { type Job, mayWrite } from '../protocol.ts'
import { send } from './channel.ts'
import { Footprint } from './footprint.ts'

/** The lesson that is running, as the patched globals and modules see it. */
export interface Session {
  job: Job
  execution: Execution
  log: InputLog
  /** What `process` means in this lesson. */
  process: object
  /** Why it cannot be cached. */
  untracked?: string
  /** The helper or package that is being evaluated. */
  importing?: string
  /** These end the lesson and the process. */
  fail(thrown: unknown, preface?: string): never
  abort(run: Run): never
}

/** All that lessons share in this process. It serves another lesson only if this is unchanged. */
export const shared: Footprint = new Footprint()

let current: Session | undefined
let retiring = false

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

/** Makes the lesson run on every build. `reason` completes the sentence "The lesson …". */
export function cannotTrack(reason: string): void {
  const isNews = current?.untracked === undefined || (mayWrite(reason) && !mayWrite(current.untracked))
  if (!current || !isNews) return
  current.untracked = current.importing ? `${reason} while importing ${current.importing}` : reason
  send({ type: 'untracked', reason: current.untracked })
}

/** Makes this the process's last lesson, since it has touched state that no comparison can see. */
export function retire(): void {
  retiring = true
}

export const isRetiring = (): boolean => retiring
