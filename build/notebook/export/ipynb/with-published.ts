import type { CellResult, Output, Recording } from '../../../executor/recording.ts'
import { valuesOf } from '../../../join/fill.ts'
import type { Strings } from '../../../strings/strings.ts'
import type { NotebookDocument } from './to-notebook.ts'

/** A learner's run of a lesson's own cells, which may have ended early. */
export interface LearnersRun {
  /** Those that it reached. */
  cells: (CellResult | undefined)[]
  hasEnded: boolean
  error?: { cell: number; text: string }
}

/** The run's results. As on the page, the published ones stand in for those that it lacks, and say so. */
export function withPublished(
  run: LearnersRun,
  published: Recording,
  words: Strings,
): Pick<NotebookDocument, 'recording' | 'values' | 'notice'> {
  const cells = published.cells.map((before, at): CellResult => {
    const own = run.cells[at]
    if (at === run.error?.cell) {
      const outputs: Output[] = [...(own?.outputs ?? []), { kind: 'error', text: run.error.text }]
      return { outputs, values: own?.values ?? [], claims: [] }
    }
    if (own || before.outputs.length + before.values.length === 0) return own ?? before
    return { ...before, outputs: [{ kind: 'text', text: `(${words.liveStale})\n` }, ...before.outputs] }
  })
  const own = valuesOf({ cells: run.cells.filter((cell) => cell !== undefined) })
  const values = new Map([...valuesOf(published), ...own])
  const notice = [
    !run.hasEnded && (run.error?.text ?? words.notebookStopped),
    (!run.hasEnded || values.size > own.size) && words.notebookPublished,
  ]
  return { recording: { cells }, values, notice: notice.filter(Boolean).join('\n') }
}
