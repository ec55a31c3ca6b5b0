import type { PluggableList } from 'unified'
import { Bundler } from '../executor/node/bundler.ts'
import { nextTurn } from '../executor/node/turns.ts'
import type { Recording } from '../executor/recording.ts'
import type { Lesson } from '../lesson/lesson.ts'
import type { Article, Rendered } from '../render/article.ts'
import { renderArticle } from '../render/render.ts'
import { hasErrors } from '../shared/diagnostic.ts'
import { isChanging } from '../shared/inputs.ts'
import { snapshotFiles } from '../snapshot/write.ts'
import type { ProductStore } from './cache/products.ts'
import type { MadeLesson, MadePage, Products } from './cache/state.ts'
import type { Interactive } from './interactive/publish.ts'
import { settingsKey } from './lesson-key.ts'
import type { Project } from './project.ts'
import { type ReadLesson, readLesson } from './read-lesson.ts'
import { cachedResults, freshResults, type RecentRuns, type Results, type Runners, recentResults } from './results.ts'

export interface LessonOptions {
  products: ProductStore
  /** Without them no cell runs, and a lesson that the cache cannot answer for gets no page. */
  runners?: Runners
  /** Run the cells whatever the cache holds. */
  fresh?: boolean
  /** Keep the results of a lesson that runs on every build, if nothing that is known about it has changed. */
  keepsUntracked?: boolean
  /** This command's earlier runs, which stand while their inputs do, whatever the two options above say. */
  recent?: RecentRuns
  drafts?: boolean
  /** Lessons that the caller has read already, by file. */
  read?: Map<string, ReadLesson>
  /** Hears of each lesson that has results without an error. */
  onResults?(lesson: Lesson, results: Results): void
}

export interface Outcome {
  made: MadeLesson
  ran?: Results['ran']
}

/** Takes one lesson from its file to its page, figures and snapshots. */
export async function makeLesson(project: Project, file: string, options: LessonOptions): Promise<Outcome> {
  await nextTurn()
  const { lesson, digest, diagnostics } = options.read?.get(file) ?? (await readLesson(project, file))
  const draft = lesson?.settings.draft ?? false
  const hasCells = lesson?.cells.some(({ run, exercise }) => run !== undefined || exercise) ?? false
  const made: MadeLesson = { file, digest, key: settingsKey(project, file), inputs: [], draft, diagnostics }
  if (draft && !options.drafts) return { made: { ...made, diagnostics: [] } }
  if (!lesson || hasErrors(diagnostics)) return { made }

  let results =
    recentResults(project, lesson, options.recent) ??
    (options.fresh && hasCells ? 'asked to run afresh' : cachedResults(project, lesson, options.keepsUntracked))
  if (typeof results === 'string') {
    if (!options.runners) return { made }
    results = await freshResults(project, lesson, options.runners, results, options.recent)
    await nextTurn()
  }
  const { recording, inputs, untracked, scratch, ran } = results
  Object.assign(made, { inputs, untracked, scratch })
  // Results of a file that changed under them, errors included, say nothing. The caller runs the lesson again.
  if (inputs.some(isChanging)) return { made, ran }
  diagnostics.push(...results.diagnostics)
  if (hasErrors(diagnostics)) return { made, ran }
  options.onResults?.(lesson, results)

  const rehypePlugins = project.config.rehypePlugins as PluggableList | undefined
  const linked: MadeLesson['inputs'] = []
  const isFile = (source: string): boolean => {
    linked.push(project.fingerprints.input('exists', source))
    return project.fingerprints.of('exists', source) === 'file'
  }
  const rendered = await renderArticle(lesson, recording, { rehypePlugins, isFile })
  diagnostics.push(...rendered.diagnostics)
  const interactive =
    lesson.settings.interactive && !hasErrors(diagnostics)
      ? await interactiveOf(project, lesson, results, rendered, options)
      : undefined
  diagnostics.push(...(interactive?.diagnostics ?? []))
  // A cancelled lesson must not replace the products of the one that overtook it.
  options.runners?.signal?.throwIfAborted()
  const page = hasErrors(diagnostics) ? undefined : pageOf(lesson, recording, rendered, options.products, interactive)
  return { made: { ...made, inputs: [...inputs, ...linked, ...(interactive?.inputs ?? [])], page }, ran }
}

async function interactiveOf(
  project: Project,
  lesson: Lesson,
  { runs = [], inputs }: Results,
  rendered: Rendered,
  { runners }: LessonOptions,
): Promise<Interactive> {
  const { makeInteractive } = await import('./interactive/publish.ts')
  return makeInteractive(
    { project, lesson, runs, inputs, bundler: runners?.bundler ?? new Bundler(project.root) },
    rendered,
  )
}

function pageOf(
  lesson: Lesson,
  recording: Recording,
  rendered: Rendered,
  store: ProductStore,
  interactive?: Interactive,
): MadePage {
  const { summary, assets } = rendered
  const { html, features } = rendered.article
  const article: Article = interactive
    ? { ...rendered.article, html: html + interactive.html, features: [...features, 'interactive'] }
    : rendered.article
  const snapshots = snapshotFiles(lesson, recording, rendered).map(({ path, content }) => [path, content])
  const products: Products = {
    summary,
    article,
    figures: publishedFigures(recording, rendered),
    siteFiles: interactive?.siteFiles ?? {},
    snapshots: Object.fromEntries(snapshots),
  }
  const digest = store.put(lesson.file, products)
  return {
    summary,
    digest,
    assets,
    published: interactive?.published,
    figures: products.figures.map(({ name }) => name),
    siteFiles: Object.keys(products.siteFiles),
    snapshots: Object.keys(products.snapshots),
  }
}

function publishedFigures({ cells }: Recording, { figures }: Rendered): Products['figures'] {
  const labels = new Map(figures.map(({ name, label }) => [name, label]))
  const drawn = cells.flatMap(({ outputs }) => outputs).filter((output) => output.kind === 'figure')
  return drawn.filter(({ name }) => labels.has(name)).map(({ name, svg }) => ({ name, svg, label: labels.get(name) }))
}
