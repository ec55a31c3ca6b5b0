import { hasErrors } from '../shared/diagnostic.ts'
import type { MadeLesson } from './cache/state.ts'
import type { BuildResult } from './result.ts'

/** `report.diagnostics` are those that belong to no one lesson. */
export type Report = Pick<BuildResult, 'diagnostics' | 'written' | 'removed'>

/** What a build has done, over all its attempts. The maps are by lesson. */
export interface Tally {
  lessons: MadeLesson[]
  runs: Map<string, BuildResult['runs'][string]>
  retired: Map<string, string>
}

export function resultOf({ lessons, ...tally }: Tally, report: Report, seconds: number): BuildResult {
  const diagnostics = [...lessons.flatMap((made) => made.diagnostics), ...report.diagnostics]
  const byFile = <Fact>(pick: (made: MadeLesson) => Fact | undefined): Record<string, Fact> =>
    Object.fromEntries(lessons.flatMap((made) => (pick(made) ? [[made.file, pick(made) as Fact]] : [])))
  const runs = byFile(({ file }) => tally.runs.get(file))
  return {
    ok: !hasErrors(diagnostics),
    ran: Object.keys(runs),
    reused: lessons.flatMap(({ file, page }) => (page && !runs[file] ? [file] : [])),
    runs,
    uncached: byFile(({ untracked }) => untracked),
    retired: byFile(({ file }) => tally.retired.get(file)),
    published: byFile(({ page }) => page?.published),
    written: report.written,
    removed: report.removed,
    seconds,
    diagnostics,
  }
}
