import { hasErrors } from '../diagnostic/diagnostic.ts'
import type { Outcome } from './make-lesson.ts'
import type { BuildResult } from './result.ts'

/** `report.diagnostics` are those that belong to no one lesson. */
export type Report = Pick<BuildResult, 'diagnostics' | 'written' | 'removed'>

export function resultOf(outcomes: Outcome[], report: Report, seconds: number): BuildResult {
  const diagnostics = [...outcomes.flatMap(({ made }) => made.diagnostics), ...report.diagnostics]
  const byFile = <Fact>(pick: (outcome: Outcome) => Fact | undefined): Record<string, Fact> =>
    Object.fromEntries(
      outcomes.flatMap((outcome) => (pick(outcome) ? [[outcome.made.file, pick(outcome) as Fact]] : [])),
    )
  const runs = byFile(({ ran }) => ran)
  return {
    ok: !hasErrors(diagnostics),
    ran: Object.keys(runs),
    reused: outcomes.flatMap(({ made, ran }) => (made.page && !ran ? [made.file] : [])),
    runs,
    uncached: byFile(({ made }) => made.untracked),
    published: byFile(({ made }) => made.page?.published),
    written: report.written,
    removed: report.removed,
    seconds,
    diagnostics,
  }
}
