import { claimsText, endsDiagnostics } from '../check/inputs/report.ts'
import { tryEnds } from '../check/inputs/try-ends.ts'
import type { Reruns } from '../check/reruns.ts'
import type { Project } from '../pipeline/project.ts'
import type { Finished } from '../pipeline/scheduler/request.ts'
import { counted } from '../shared/counted.ts'
import type { Diagnostic } from '../shared/diagnostic.ts'
import { withProgress } from './progress.ts'

/** Tries each input's ends, and prints the claims that turn false. `summary` goes on from the check's last line. */
export async function checkInputs(
  project: Project,
  lessons: Finished[],
  reruns: Reruns,
  quiet: boolean,
): Promise<{ diagnostics: Diagnostic[]; summary: string }> {
  const trials = await withProgress(quiet, (progress) => tryEnds(project, lessons, reruns, progress), 'settings')
  if (!quiet) for (const text of trials.flatMap((trial) => claimsText(trial) ?? [])) process.stdout.write(`${text}\n\n`)
  const count = trials.reduce((sum, { tried }) => sum + tried.length, 0)
  return {
    diagnostics: trials.flatMap(endsDiagnostics),
    summary: count > 0 ? ` Inputs were tried at ${counted(count, 'other setting')}.` : '',
  }
}
