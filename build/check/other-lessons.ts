import { lessonId } from '../lesson/paths.ts'
import type { BuiltLesson } from '../pipeline/cache/state.ts'
import { refuseCopying } from '../pipeline/linking/assets.ts'
import type { Project } from '../pipeline/project.ts'
import type { Batch } from '../pipeline/scheduler/batch.ts'
import { blankLesson, isUnchanged, savedLesson } from '../pipeline/scheduler/lesson-inputs.ts'
import { join } from '../pipeline/stages/join.ts'
import { readLesson } from '../pipeline/stages/read.ts'
import { renderPage } from '../pipeline/stages/render.ts'
import { type Diagnostic, hasErrors } from '../shared/diagnostic.ts'

interface OtherLessons {
  /** Enough of each to find broken links to it and clashes with it. Its own errors are left out. */
  lessons: BuiltLesson[]
  /** Why a link to one of them could not be checked. */
  diagnostics: Diagnostic[]
}

/** The lessons that a partial check leaves out. One is run only to look for an anchor that its prose does not have. */
export async function otherLessons(project: Project, checked: BuiltLesson[], batch: Batch): Promise<OtherLessons> {
  const own = new Set(checked.map(({ file }) => file))
  const others = new Map<string, BuiltLesson>()
  for (const file of project.files.filter((each) => !own.has(each))) {
    const saved = project.hasPlugins ? undefined : savedLesson(project, file, {})
    others.set(file, saved && isUnchanged(project, saved) ? saved : await withoutResults(project, file))
  }

  const byId = new Map([...others.values()].map((lesson) => [lessonId(lesson.file), lesson]))
  const unsure = checked
    .flatMap(({ page }) => page?.summary.links ?? [])
    .flatMap(({ page, anchor }) => {
      const target = byId.get(page)
      return anchor && target && !target.draft && !target.page?.summary.anchors.includes(anchor) ? target.file : []
    })
  const built = (await batch.finish(project, [...new Set(unsure)])).map((outcome) => outcome.built)
  for (const lesson of built) others.set(lesson.file, lesson)
  return {
    lessons: [...others.values()].map((lesson) => withoutErrors(project, lesson)),
    diagnostics: built.flatMap(({ page, diagnostics }) => (page ? [] : diagnostics)),
  }
}

async function withoutResults(project: Project, file: string): Promise<BuiltLesson> {
  const { lesson, diagnostics } = await readLesson(project, file)
  const built = blankLesson(project, file, '', lesson?.settings.draft)
  if (!lesson || built.draft || hasErrors(diagnostics)) return built
  const { joined } = await join(project, lesson, { cells: [] })
  // Plugins may add anchors.
  const { summary } = project.hasPlugins ? await renderPage(project, joined) : joined
  return { ...built, page: { summary, assets: joined.assets, digest: '', figures: [], siteFiles: [], snapshots: [] } }
}

function withoutErrors(project: Project, lesson: BuiltLesson): BuiltLesson {
  const { page } = lesson
  if (!page) return lesson
  const assets = page.assets.filter(({ source, place }) => !refuseCopying(project, source, place))
  return { ...lesson, page: { ...page, assets, summary: { ...page.summary, links: [] } } }
}
