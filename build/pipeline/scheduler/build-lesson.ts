import { nextTurn } from '../../executor/node/turns.ts'
import { hasErrors } from '../../shared/diagnostic.ts'
import { isChanging } from '../../shared/inputs.ts'
import type { ProductStore } from '../cache/products.ts'
import type { Project } from '../project.ts'
import { join } from '../stages/join.ts'
import { readLesson } from '../stages/read.ts'
import { render } from '../stages/render.ts'
import { type Runners, run } from '../stages/run.ts'
import { blankLesson } from './lesson-inputs.ts'
import type { Outcome, Request } from './request.ts'

/**
 * Takes one lesson through the stages, as far as its errors allow. Its article needs nothing from the course index, so
 * it is rendered at once and the syntax tree is let go. The page around it waits for the link stage.
 */
export async function buildLesson(
  project: Project,
  file: string,
  request: Request,
  store: ProductStore,
  runners: Runners | undefined,
): Promise<Outcome> {
  await nextTurn()
  const { lesson, digest, diagnostics } = request.read?.get(file) ?? (await readLesson(project, file))
  const made = blankLesson(project, file, digest, lesson?.settings.draft)
  if (made.draft && !request.drafts) return { made }
  made.diagnostics.push(...diagnostics)
  if (!lesson || hasErrors(diagnostics)) return { made }

  const results = await run(project, lesson, runners, request.cache)
  if (!results) return { made }
  const { recording, inputs, untracked, scratch, ran } = results
  Object.assign(made, { inputs, untracked: untracked?.text, scratch })
  // An input changed during the run, so even its errors mean nothing. The scheduler starts it again.
  if (inputs.some(isChanging)) return { made, ran }
  made.diagnostics.push(...results.diagnostics)
  if (hasErrors(made.diagnostics)) return { made, ran }

  if (ran) await nextTurn()
  const { joined, inputs: linked } = await join(project, lesson, recording)
  const { products, assets, published, ...rendered } = await render(project, joined, results, runners?.bundler)
  made.inputs = [...inputs, ...linked, ...rendered.inputs]
  made.diagnostics.push(...rendered.diagnostics)
  // A cancelled task must not replace the page of the one that took its place.
  runners?.signal?.throwIfAborted()
  made.page = products && {
    summary: products.summary,
    digest: store.put(file, products),
    assets,
    published,
    figures: products.figures.map(({ name }) => name),
    siteFiles: Object.keys(products.siteFiles),
    snapshots: Object.keys(products.snapshots),
  }
  return { made, ran, finished: request.keepsResults ? { lesson, results } : undefined }
}
