import { asWritten } from '../lesson/homework/solutions.ts'
import type { Lesson } from '../lesson/lesson.ts'
import type { Project } from '../pipeline/project.ts'
import type { Batch } from '../pipeline/scheduler/batch.ts'
import { diagnosticsOf } from '../pipeline/scheduler/lesson-inputs.ts'
import type { Finished, Listeners, Outcome } from '../pipeline/scheduler/request.ts'
import { unbuiltLessons } from '../pipeline/stages/link.ts'
import { type ReadLesson, readLesson } from '../pipeline/stages/read.ts'
import { linkAndRender } from '../pipeline/stages/render-site.ts'
import { differingFiles } from '../pipeline/writer/destination.ts'
import { findObstacle } from '../pipeline/writer/obstacles.ts'
import { siteDestination } from '../pipeline/writer/site.ts'
import { type Diagnostic, hasErrors } from '../shared/diagnostic.ts'
import { otherLessons } from './other-lessons.ts'
import { checkSnapshots, type SnapshotCheck } from './snapshots.ts'
import type { TypeErrors } from './types/check-types.ts'
import { notYetReported } from './types/not-yet-reported.ts'
import { withImported } from './types/with-imported.ts'

interface Checked extends Pick<SnapshotCheck, 'outdated' | 'blamesNode'> {
  /** What would stop a build, its warnings, and type errors. */
  diagnostics: Diagnostic[]
  finished: Finished[]
  /** Those of `finished` that have a page with controls. */
  withInputs: Finished[]
}

/**
 * Builds `files` afresh, but in memory, while the compiler checks their types. `out` is where a build would put the
 * site, and is only read.
 */
export async function checkLessons(
  project: Project,
  files: string[],
  batch: Batch,
  out: string,
  listeners: Listeners,
): Promise<Checked> {
  // A process starts up while the lessons are parsed.
  await batch.runners(project)
  const read = new Map<string, ReadLesson>()
  for (const file of files) read.set(file, await readLesson(project, file))
  const sound = [...read.values()].flatMap(({ lesson, diagnostics }) =>
    lesson && !lesson.settings.draft && !hasErrors(diagnostics) ? [asWritten(lesson)] : [],
  )

  const [typeErrors, outcomes] = await Promise.all([
    typeErrorsOf(project, sound),
    batch.finish(project, files, { cache: 'ignore', read, keepsResults: true, ...listeners }),
  ])
  const built = outcomes.map((outcome) => outcome.built)
  const finished = outcomes.flatMap((outcome) => outcome.finished ?? [])
  const withInputs = outcomes.flatMap((outcome) => (hasControls(outcome) && outcome.finished) || [])
  const output = await linkAndRender(project, built, batch.store)
  const unbuilt = unbuiltLessons(project, built)
  const { obstacles, ...stale } = await checkSnapshots(project, output.snapshots, finished, unbuilt)
  const site = siteDestination(out, output.site, unbuilt.length > 0)
  for (const { file, existing } of differingFiles(site)) {
    const obstacle = findObstacle(site, file, existing, project.root)
    if (obstacle) obstacles.push(obstacle)
  }
  const others = await otherLessons(project, built, batch)
  const whole =
    others.lessons.length > 0 ? await linkAndRender(project, [...built, ...others.lessons], batch.store) : output
  const found = [...diagnosticsOf(built), ...others.diagnostics, ...whole.diagnostics, ...obstacles]
  return { diagnostics: [...found, ...notYetReported(typeErrors, found)], ...stale, finished, withInputs }
}

function hasControls({ built, finished }: Outcome): boolean {
  const cells = finished?.results.recording.cells ?? []
  return Boolean(built.page) && cells.some(({ values }) => values.some(({ control }) => control))
}

async function typeErrorsOf(project: Project, lessons: Lesson[]): Promise<TypeErrors> {
  if (lessons.every(({ cells }) => cells.length === 0)) return { syntax: [], types: [] }
  return (await import('./types/check-types.ts')).checkTypes(project.root, await withImported(project, lessons))
}
