import { projectPath } from '../shared/paths.ts'
import { ProductStore } from './cache/products.ts'
import { makeLessons, withRemaking } from './make-lessons.ts'
import { snapshotsOf } from './page-files.ts'
import type { Project } from './project.ts'
import { differingFiles } from './writer/differing.ts'
import { snapshotDestination } from './writer/snapshots.ts'

export interface Outdated {
  /** Lessons whose snapshots differ from what a build would write, and snapshots whose lesson or figure is gone. */
  stale: string[]
  /** Lessons that have changed since they last ran here, or never have. */
  unknown: string[]
}

/** Compares the working snapshots with what the cache knows. It runs no cell. */
export async function outdatedLessons(project: Project): Promise<Outdated> {
  return await withRemaking(project, compareWithCache)
}

async function compareWithCache(project: Project): Promise<Outdated> {
  const products = new ProductStore(project.cache, false)
  const lessons = (await makeLessons(project, project.files, { products, keepsUntracked: true })).map(
    ({ made }) => made,
  )
  const unknown = lessons.filter(({ page, draft }) => !page && !draft).map(({ file }) => file)
  const files = lessons.flatMap(({ page }) => (page ? snapshotsOf(page, products) : []))
  const destination = snapshotDestination(project, files, unknown)
  const { folder, obsolete } = destination
  const orphans = obsolete.map((file) => projectPath(project.root, `${folder}/${file}`))
  return {
    stale: [...new Set(differingFiles(destination).map(({ file }) => file.origin as string)), ...orphans],
    unknown,
  }
}
