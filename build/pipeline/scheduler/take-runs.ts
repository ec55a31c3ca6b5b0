import type { Ran, RecentRuns } from '../stages/run.ts'
import type { Outcome } from './request.ts'

/** The runs that an outcome reports: its lesson's, and those of `others`. Each is reported once, whichever task began it. */
export function takeRuns(recent: RecentRuns, file: string, others: string[]): Pick<Outcome, 'ran' | 'ranFirst'> {
  function take(each: string): Ran | undefined {
    const run = recent.get(each)
    const ran = run?.ran
    if (run) run.ran = undefined
    return ran
  }
  const ran = take(file)
  const first = others.map((each) => [each, take(each)]).filter(([, taken]) => taken)
  return { ran, ranFirst: first.length > 0 ? Object.fromEntries(first) : undefined }
}
