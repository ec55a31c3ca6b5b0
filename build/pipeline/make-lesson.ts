import { nextTurn } from '../executor/node/turns.ts'
import type { Lesson } from '../lesson/lesson.ts'
import { hasErrors } from '../shared/diagnostic.ts'
import { isChanging } from '../shared/inputs.ts'
import type { ProductStore } from './cache/products.ts'
import type { MadeLesson } from './cache/state.ts'
import { settingsKey } from './lesson-key.ts'
import type { Project } from './project.ts'
import { join } from './stages/join.ts'
import { type ReadLesson, readLesson } from './stages/read.ts'
import { render } from './stages/render.ts'
import {
  cachedResults,
  freshResults,
  type RecentRuns,
  type Results,
  type Runners,
  recentResults,
} from './stages/run.ts'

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

  const { joined, inputs: linked } = await join(project, lesson, recording)
  const rendered = await render(project, joined, results, options.runners?.bundler)
  diagnostics.push(...rendered.diagnostics)
  // A cancelled lesson must not replace the products of the one that overtook it.
  options.runners?.signal?.throwIfAborted()
  const { products, assets, published } = rendered
  const page = products && {
    summary: products.summary,
    digest: options.products.put(file, products),
    assets,
    published,
    figures: products.figures.map(({ name }) => name),
    siteFiles: Object.keys(products.siteFiles),
    snapshots: Object.keys(products.snapshots),
  }
  return { made: { ...made, inputs: [...inputs, ...linked, ...rendered.inputs], page }, ran }
}
