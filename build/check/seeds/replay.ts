import type { Recording } from '../../executor/recording.ts'
import { asWritten } from '../../lesson/homework/solutions.ts'
import type { Project } from '../../pipeline/project.ts'
import { join } from '../../pipeline/stages/join.ts'
import { readLesson } from '../../pipeline/stages/read.ts'
import { changesBetween } from '../../review/changes.ts'
import { type Diagnostic, hasErrors } from '../../shared/diagnostic.ts'
import type { LessonChange } from '../../snapshot/change.ts'
import type { SnapshotFile } from '../../snapshot/snapshot.ts'
import { snapshotFiles } from '../../snapshot/write.ts'
import type { Reruns } from '../reruns.ts'

export interface Replay {
  diagnostics: Diagnostic[]
  /** From the lesson as written to the lesson with the seed. */
  change?: LessonChange
}

/** Runs one lesson with one of the other seeds. */
export async function replay(project: Project, file: string, reruns: Reruns, seed: number): Promise<Replay> {
  const { lesson: read, diagnostics } = await readLesson(project, file)
  if (read?.settings.draft) return { diagnostics: [] }
  if (!read || hasErrors(diagnostics)) return { diagnostics }
  const lesson = asWritten(read)
  const written = await reruns.of(lesson, 0)
  const isFixed = written.seedless || written.recording.cells.length === 0
  const other = isFixed ? written : await reruns.of(lesson, seed)
  const filesOf = async (recording: Recording, ofQuoted: number): Promise<SnapshotFile[]> => {
    const { joined } = await join(project, lesson, recording, (quoted) => reruns.quoted(quoted, ofQuoted))
    return snapshotFiles({ ...joined, figures: new Map(), formats: [] })
  }
  // Cells that an error kept from running have not changed.
  const reached = { cells: written.recording.cells.slice(0, other.recording.cells.length) }
  const [change] = await changesBetween(await filesOf(reached, 0), await filesOf(other.recording, seed), () => lesson)
  return { diagnostics: other.diagnostics, change }
}
