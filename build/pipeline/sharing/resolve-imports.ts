import type { Lesson } from '../../lesson/lesson.ts'
import { type Diagnostic, error } from '../../shared/diagnostic.ts'
import { type Input, isChanging } from '../../shared/inputs.ts'
import type { Project } from '../project.ts'
import { exportFolder } from './export-files.ts'
import { cycleError, type Edge, type ImportGraph } from './import-graph.ts'
import { Imports } from './imports.ts'
import type { OtherLesson, OtherLessons } from './shared-lessons.ts'

export interface Resolved extends Pick<OtherLesson, 'ranFirst' | 'onlyRead'> {
  imports?: Imports
  /** Set if the lesson cannot run: why not, or else the inputs that changed while those it imports ran. */
  obstacle?: { diagnostics: Diagnostic[]; inputs: Input[] } | 'unknown'
}

/** Runs the lessons that one imports, side by side. It runs none if an import is wrong. */
export async function resolveImports(
  project: Project,
  lesson: Lesson,
  graph: ImportGraph,
  others: OtherLessons,
): Promise<Resolved> {
  const uses = await graph.edgesOf(lesson)
  // The first for each file.
  const edges = [...new Map(uses.toReversed().map((edge) => [edge.file, edge])).values()].reverse()
  const files = edges.map(({ file }) => file)
  if (files.length === 0) return { ranFirst: [], onlyRead: [] }

  const cycle = await graph.cycleThrough(lesson)
  const refusals = await Promise.all(edges.map((edge) => graph.refusalOf(lesson, edge)))
  const diagnostics = [...(cycle ? [cycleError(cycle)] : []), ...refusals.flatMap((each) => each ?? [])]
  if (diagnostics.length > 0) {
    const onlyRead = [...files, ...(cycle ?? []).map(({ file }) => file)]
    return { ranFirst: [], onlyRead, obstacle: { diagnostics, inputs: [] } }
  }

  const ran = await Promise.all(files.map(others))
  const used = { ranFirst: files, onlyRead: [] }
  const inputs = ran.flatMap((other) => other.inputs).filter(isChanging)
  const failures = edges.filter((_, index) => ran[index]?.status === 'failed').map(failed)
  if (inputs.length + failures.length > 0) return { ...used, obstacle: { diagnostics: failures, inputs } }
  if (ran.some(({ status }) => status !== 'ok')) return { ...used, obstacle: 'unknown' }
  const exporters = ran.map(({ file, results }) => {
    const exports = results?.runs?.[0]?.exports
    return { file, exports: exports ?? {}, folder: exports ? exportFolder(project, file) : '' }
  })
  return { ...used, imports: new Imports(uses, exporters) }
}

function failed({ file, place }: Edge): Diagnostic {
  const message = `This lesson did not run, since ${file} has an error.`
  return error('lesson-import', place, message, 'Correct that error, which is reported at its own place.')
}
