import { projectPath } from '../shared/paths.ts'
import type { Project } from './project.ts'
import type { Scheduler } from './scheduler/scheduler.ts'
import { unbuiltLessons } from './stages/link.ts'
import { snapshotsOf } from './stages/render-site.ts'
import { differingFiles } from './writer/differing.ts'
import { snapshotDestination } from './writer/snapshots.ts'

export interface Outdated {
  /** Lessons whose snapshots differ from what a build would write, and snapshots whose lesson or figure is gone. */
  stale: string[]
  /** Lessons that have changed since they last ran here, or never have. */
  unknown: string[]
}

/** Compares the working snapshots with what the cache knows. It runs no cell. */
export async function outdatedLessons(project: Project, scheduler: Scheduler): Promise<Outdated> {
  const lessons = (await scheduler.finish(project, project.files, { cache: 'only' })).map(({ made }) => made)
  const unknown = unbuiltLessons(project, lessons)
  const files = lessons.flatMap(({ page }) => (page ? snapshotsOf(page, scheduler.products) : []))
  const destination = snapshotDestination(project, files, unknown)
  const { folder, obsolete } = destination
  const orphans = obsolete.map((file) => projectPath(project.root, `${folder}/${file}`))
  return {
    stale: [...new Set(differingFiles(destination).map(({ file }) => file.origin as string)), ...orphans],
    unknown,
  }
}
