import type { OutputStore } from '../pipeline/cache/output-store.ts'
import type { Styles } from '../pipeline/linking/styles.ts'
import type { Project } from '../pipeline/project.ts'
import { link } from '../pipeline/stages/link.ts'
import { renderSite, type SiteOutput } from '../pipeline/stages/render-site.ts'
import type { LessonVersion } from './site-version.ts'

/** As in a build, the links and pictures of a lesson without a whole page are not judged. Its page may be an older one. */
export function linkSite(project: Project, lessons: LessonVersion[], styles: Styles, store: OutputStore): SiteOutput {
  const built = lessons.map((lesson) => lesson.built)
  const output = renderSite(link(project, built, styles), store)
  const unfinished = new Set(lessons.flatMap(({ built, renewed }) => (renewed ? built.file : [])))
  return { ...output, diagnostics: output.diagnostics.filter(({ place }) => !unfinished.has(place?.file ?? '')) }
}
