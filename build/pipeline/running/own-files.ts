import type { JobResult } from '../../executor/node/supervise.ts'
import { type Input, isChanging } from '../../shared/inputs.ts'
import type { Project } from '../project.ts'

export interface OwnFiles {
  inputs: Input[]
  /** The names of those that the lesson also writes. */
  own: string[]
  /**
   * The same, once a change to one of them has already made the lesson run again. Lessons that share such a file would
   * restart each other for ever, so from then on other lessons' changes to it are ignored.
   */
  scratch?: string[]
}

/** The inputs of a lesson's jobs, without the changes that the lesson made itself. `earlier` is its previous run. */
export function withoutOwnChanges({ fingerprints }: Project, jobs: JobResult[], earlier?: OwnFiles): OwnFiles {
  const inputs = jobs.flatMap((job) => job.inputs)
  const own = new Set(jobs.flatMap(({ accessLog }) => accessLog.own))
  if (!earlier) return { inputs, own: [...own] }

  // A child process's writes cannot be traced, so the same change in two runs in a row is attributed to it.
  const earlierChanges = new Set(earlier.inputs.filter(isChanging).map(String))
  const isOpaque = jobs.some(({ accessLog }) => accessLog.isOpaque)
  const repeated = isOpaque ? inputs.filter((input) => earlierChanges.has(String(input))) : []
  for (const [, name] of repeated) own.add(name)

  const wasOwn = new Set(earlier.own)
  if (repeated.length === 0 && !fingerprints.firstChanged(earlier.inputs.filter(([, name]) => wasOwn.has(name))))
    return { inputs, own: [...own] }
  const now = fingerprints.refreshed()
  const settle = (input: Input): Input => (own.has(input[1]) ? now.input(input[0], input[1]) : input)
  return { inputs: inputs.map(settle), own: [...own], scratch: [...own] }
}
