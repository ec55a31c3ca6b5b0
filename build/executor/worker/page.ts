// The worker's link to its page, and what the page has sent so far.
import type { LessonFiles, PublishedProgram, Reply, StoredCell, WorkerPart } from './messages.ts'

/** The page's first messages set these, before any run. */
export const page = {} as { send(reply: Reply): void; files: LessonFiles; program?: PublishedProgram }

export const parts: Map<WorkerPart, unknown> = new Map()

/** By their places in a run. */
export const storedCells: Map<number, StoredCell> = new Map()

/** The page terminates this worker when it gets `reply`, so it does not matter if the lesson catches the exception. */
export function halt(reply: Reply): never {
  page.send(reply)
  throw new Error('The run has ended.')
}

export function part(name: WorkerPart): unknown {
  return parts.get(name) ?? halt({ type: 'lacks', part: name })
}
