import { yieldToEventLoop } from '../../executor/node/event-loop.ts'
import { hasErrors } from '../../shared/diagnostic.ts'
import { isChanging } from '../../shared/inputs.ts'
import type { OutputStore } from '../cache/output-store.ts'
import type { Project } from '../project.ts'
import { join } from '../stages/join.ts'
import { readLesson } from '../stages/read.ts'
import { render } from '../stages/render.ts'
import { type Runners, run } from '../stages/run.ts'
import { blankLesson } from './lesson-inputs.ts'
import type { BuildRequest, Outcome } from './request.ts'

/**
 * Takes one lesson through the stages, as far as its errors allow. Its article needs nothing from the course index, so
 * it is rendered at once and the syntax tree is let go. The page around it waits for the link stage.
 */
export async function buildLesson(
  project: Project,
  file: string,
  request: BuildRequest,
  store: OutputStore,
  runners: Runners | undefined,
): Promise<Outcome> {
  await yieldToEventLoop()
  const { lesson, digest, diagnostics } = request.read?.get(file) ?? (await readLesson(project, file))
  const built = blankLesson(project, file, digest, lesson?.settings.draft)
  if (built.draft && !request.drafts) return { built }
  built.diagnostics.push(...diagnostics)
  if (!lesson || hasErrors(diagnostics)) return { built }

  const results = await run(project, lesson, runners, request.cache)
  if (!results) return { built }
  const { recording, inputs, untracked, scratch, ran } = results
  Object.assign(built, { inputs, untracked: untracked?.text, scratch })
  // An input changed during the run, so even its errors mean nothing. The scheduler starts it again.
  if (inputs.some(isChanging)) return { built, ran }
  built.diagnostics.push(...results.diagnostics)
  if (hasErrors(built.diagnostics)) return { built, ran }

  if (ran) await yieldToEventLoop()
  const { joined, inputs: linked } = await join(project, lesson, recording)
  const { output, assets, published, ...rendered } = await render(project, joined, results, runners?.bundler)
  built.inputs = [...inputs, ...linked, ...rendered.inputs]
  built.diagnostics.push(...rendered.diagnostics)
  // A cancelled task must not replace the page of the one that took its place.
  runners?.signal?.throwIfAborted()
  built.page = output && {
    summary: output.summary,
    digest: store.put(file, output),
    assets,
    published,
    figures: output.figures.map(({ name }) => name),
    siteFiles: Object.keys(output.siteFiles),
    snapshots: Object.keys(output.snapshots),
  }
  return { built, ran, finished: request.keepsResults ? { lesson, results } : undefined }
}
