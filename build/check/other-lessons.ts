import { isFormula } from '../join/page-nodes.ts'
import { mayBeOutput } from '../lesson/labels.ts'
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

/**
 * The lessons that a partial check leaves out. One is run only to look for an anchor that its prose does not have, or
 * for a figure or table that its cells may make.
 */
export async function otherLessons(project: Project, checked: BuiltLesson[], batch: Batch): Promise<OtherLessons> {
  const own = new Set(checked.map(({ file }) => file))
  const labels = foreignLabels(checked)
  const others = new Map<string, BuiltLesson>()
  /** By file, the code of those whose results are not at hand. */
  const unrun = new Map<string, string>()
  for (const file of project.files.filter((each) => !own.has(each))) {
    const saved = project.hasPlugins ? undefined : savedLesson(project, file, {})
    const { built, code } =
      saved && isUnchanged(project, saved) ? { built: saved } : await withoutResults(project, file, labels.length > 0)
    others.set(file, built)
    if (code) unrun.set(file, code)
  }

  const diagnostics: Diagnostic[] = []
  async function run(files: string[]): Promise<void> {
    for (const { built } of await batch.finish(project, [...new Set(files)])) {
      others.set(built.file, built)
      unrun.delete(built.file)
      if (!built.page) diagnostics.push(...built.diagnostics)
    }
  }

  const ofOutputs = labels.filter(mayBeOutput)
  const naming = [...unrun].flatMap(([file, code]) => (ofOutputs.some((label) => isNamedIn(code, label)) ? file : []))
  await run([...lackingAnchors(checked, [...others.values()]), ...naming])
  // A cell may work out its figure's name.
  const targets = [...checked, ...others.values()].flatMap(({ page }) => page?.summary.targets ?? [])
  const known = new Set(targets.map(({ label }) => label))
  if (diagnostics.length === 0 && ofOutputs.some((label) => !known.has(label))) await run([...unrun.keys()])
  return { lessons: [...others.values()].map((lesson) => withoutErrors(project, lesson)), diagnostics }
}

/** The labels that lessons refer to and do not have themselves. */
function foreignLabels(lessons: BuiltLesson[]): string[] {
  const labels = lessons.flatMap(({ page, readings }) => {
    const { targets = [], references = [] } = readings?.written ?? page?.summary ?? {}
    const own = new Set(targets.map(({ label }) => label))
    return references.flatMap(({ label }) => (own.has(label) ? [] : label))
  })
  return [...new Set(labels)]
}

function isNamedIn(code: string, label: string): boolean {
  const name = label.slice(label.indexOf('-') + 1)
  return [...'\'"`'].some((quote) => code.includes(quote + name + quote) || code.includes(quote + label + quote))
}

function lackingAnchors(checked: BuiltLesson[], others: BuiltLesson[]): string[] {
  const byId = new Map(others.map((lesson) => [lessonId(lesson.file), lesson]))
  return checked
    .flatMap(({ page }) => page?.summary.links ?? [])
    .flatMap(({ page, anchor }) => {
      const target = byId.get(page)
      return anchor && target && !target.draft && !target.page?.summary.anchors.includes(anchor) ? target.file : []
    })
}

async function withoutResults(
  project: Project,
  file: string,
  needsLabels: boolean,
): Promise<{ built: BuiltLesson; code?: string }> {
  const { lesson, diagnostics } = await readLesson(project, file)
  const built = blankLesson(project, file, '', lesson?.settings.draft)
  if (!lesson || built.draft || hasErrors(diagnostics)) return { built }
  const { joined } = await join(project, lesson, { cells: [] })
  // Plugins may add anchors, and rendering finds the labels of equations.
  const isRendered = project.hasPlugins || (needsLabels && joined.nodes.some(isFormula))
  const { summary } = isRendered ? await renderPage(project, joined) : joined
  const page = { summary, assets: joined.assets, digest: '', figures: [], siteFiles: [], snapshots: [] }
  return { built: { ...built, page }, code: lesson.cells.map(({ code }) => code).join('\n') }
}

function withoutErrors(project: Project, lesson: BuiltLesson): BuiltLesson {
  const { page } = lesson
  if (!page) return lesson
  const assets = page.assets.filter(({ source, place }) => !refuseCopying(project, source, place))
  const summary = { ...page.summary, links: [], references: [] }
  return { ...lesson, readings: undefined, page: { ...page, assets, summary } }
}
