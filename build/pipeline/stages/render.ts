import type { PluggableList } from 'unified'
import { Bundler } from '../../executor/node/bundler.ts'
import type { Asset, Joined } from '../../join/joined.ts'
import type { Settings } from '../../lesson/lesson.ts'
import type { Rendered } from '../../render/article.ts'
import { hasSeveralMarks } from '../../render/number-places.ts'
import { renderArticle } from '../../render/render-article.ts'
import { type Diagnostic, hasErrors } from '../../shared/diagnostic.ts'
import type { Input } from '../../shared/inputs.ts'
import { marksOf } from '../../shared/number-marks.ts'
import { snapshotFiles } from '../../snapshot/write.ts'
import { jsonElement } from '../../strings/script-words.ts'
import type { BuiltLesson, LessonOutput } from '../cache/state.ts'
import type { Project } from '../project.ts'
import type { Results } from './run.ts'

export interface RenderedLesson {
  /** Unset if there is an error. */
  output?: LessonOutput
  assets: Asset[]
  /** What being interactive publishes of the project, beside the page. */
  published?: string[]
  readings?: BuiltLesson['readings']
  inputs: Input[]
  /** Those of joining and of rendering. */
  diagnostics: Diagnostic[]
}

/** Stage 5, for one lesson: its article, figures, snapshots and what a reader's Run needs. */
export async function render(
  project: Project,
  joined: Joined,
  { runs = [], inputs, imports }: Results,
  bundler = new Bundler(project.root),
): Promise<RenderedLesson> {
  const { lesson, assets } = joined
  const page = await renderPage(project, joined, runs[0]?.firstDraw)
  const isInteractive = lesson.settings.interactive && !hasErrors(page.diagnostics)
  const publisher = isInteractive ? await import('../interactive/publish.ts') : undefined
  const interactive = await publisher?.makeInteractive(
    { project, lesson, runs, inputs, bundler, imports },
    { ...joined, summary: page.summary },
  )
  const diagnostics = [...page.diagnostics, ...(interactive?.diagnostics ?? [])]
  const outcome = { assets, published: interactive?.published, inputs: interactive?.inputs ?? [], diagnostics }
  if (hasErrors(diagnostics)) return outcome

  const { article, summary } = page
  if (interactive) {
    // A reader's Run makes captions anew, and cannot work out what they quote.
    const quoted = interactive.html && joined.quoted.size > 0 ? jsonElement('sw:quoted', [...joined.quoted]) : ''
    article.html += interactive.html + quoted
    article.features.push('interactive')
    if (hasSeveralMarks(lesson.settings)) article.features.push('resultMarks')
  }
  if (interactive?.html || summary.practice.length > 0) article.html += marksElement(lesson.settings)
  const snapshots = snapshotFiles(joined).map(({ path, content }) => [path, content])
  const output: LessonOutput = {
    summary,
    article,
    figures: [...joined.figures.values()].map(({ name, svg, label }) => ({ name, svg, label })),
    siteFiles: interactive?.siteFiles ?? {},
    snapshots: Object.fromEntries(snapshots),
  }
  return { ...outcome, output }
}

/** For the scripts that show numbers or read them. */
function marksElement({ lang, languages }: Settings): string {
  const entries = [lang, ...languages].map((each) => [each, marksOf(each)]).filter(([, marks]) => marks)
  return entries.length > 0 ? jsonElement('sw:marks', Object.fromEntries(entries)) : ''
}

/** The article alone, with the project's plugins. */
export function renderPage({ config }: Project, joined: Joined, firstDraw?: number): Promise<Rendered> {
  return renderArticle(joined, { rehypePlugins: config.rehypePlugins as PluggableList | undefined, firstDraw })
}
