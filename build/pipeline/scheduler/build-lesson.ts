import { yieldToEventLoop } from '../../executor/node/event-loop.ts'
import { asWritten } from '../../lesson/homework/solutions.ts'
import type { Lesson } from '../../lesson/lesson.ts'
import { hasErrors } from '../../shared/diagnostic.ts'
import { distinct, isChanging } from '../../shared/inputs.ts'
import type { OutputStore } from '../cache/output-store.ts'
import type { BuiltLesson } from '../cache/state.ts'
import type { Project } from '../project.ts'
import type { SharedLessons } from '../sharing/shared-lessons.ts'
import type { UsedLessons } from '../sharing/used-lessons.ts'
import { join } from '../stages/join.ts'
import { type RenderedLesson, render } from '../stages/render.ts'
import type { Results, Runners } from '../stages/run.ts'
import { blankLesson, settingsKey } from './lesson-inputs.ts'
import type { BuildRequest, Outcome } from './request.ts'
import { noteResults } from './unrepeatable.ts'

export { SharedLessons } from '../sharing/shared-lessons.ts'
export { UsedLessons } from '../sharing/used-lessons.ts'

interface Context {
  project: Project
  request: BuildRequest
  store: OutputStore
  shared: SharedLessons
  used: UsedLessons
  runners: Runners | undefined
}

/**
 * Takes one lesson through the stages, as far as its errors allow. Its article needs nothing from the course index, so
 * it is rendered at once and the syntax tree is let go. The page around it waits for the link stage.
 */
export async function buildLesson(file: string, context: Context): Promise<Outcome> {
  const outcome = await throughStages(file, context)
  if (context.used.files.size > 0) addUsedLessons(outcome.built, context)
  return outcome
}

async function throughStages(file: string, context: Context): Promise<Outcome> {
  const { project, request, store, shared, used, runners } = context
  await yieldToEventLoop()
  const { lesson, digest, diagnostics } = await shared.readOnce(file)
  const built = blankLesson(project, file, digest, lesson?.settings.draft)
  if (built.draft && !request.drafts) return { built }
  built.diagnostics.push(...diagnostics)
  if (!lesson || hasErrors(diagnostics)) return { built }

  const results = await used.run(lesson)
  if (!results) return { built }
  const { inputs, untracked, scratch } = results
  Object.assign(built, { inputs, untracked: untracked?.text, scratch })
  noteResults(built, lesson, results)
  // An input changed during the run, so even its errors mean nothing. The scheduler starts it again.
  if (inputs.some(isChanging)) return { built }
  built.diagnostics.push(...results.diagnostics)
  if (hasErrors(built.diagnostics)) return { built }

  if (runners?.recent.get(file)?.ran) await yieldToEventLoop()
  const made = lesson.withSolutions
    ? await (await import('../solutions/render.ts')).renderBoth(
        { project, isPreview: request.drafts },
        lesson,
        results,
        (...each) => joinAndRender(...each, context),
      )
    : await joinAndRender(lesson, results, context)
  if (!made) return { built }
  const { output, assets, published, ...rendered } = made
  built.readings = rendered.readings
  built.inputs = [...inputs, ...rendered.inputs]
  built.diagnostics.push(...rendered.diagnostics)
  // A cancelled task must not replace the page of the one that took its place.
  runners?.signal?.throwIfAborted()
  built.page = output && {
    summary: output.summary,
    digest: store.put(file, output),
    features: output.article.features,
    assets,
    published,
    figures: output.figures.map(({ name }) => name),
    siteFiles: Object.keys(output.siteFiles),
    snapshots: Object.keys(output.snapshots),
  }
  const finished = { lesson: asWritten(lesson), results: results.withSolutions ?? results }
  return { built, finished: request.keepsResults ? finished : undefined }
}

/** Gives nothing if the command runs no cell, and lacks the results of a lesson that this one quotes. */
async function joinAndRender(
  lesson: Lesson,
  results: Results,
  { project, used, runners }: Context,
): Promise<RenderedLesson | undefined> {
  const { joined, inputs } = await join(project, lesson, results.recording, used.other)
  if ([...used.settled.values()].some(({ status }) => status === 'unknown')) return undefined
  const rendered = await render(project, joined, results, runners?.bundler)
  return { ...rendered, inputs: [...inputs, ...rendered.inputs] }
}

/** A lesson is stale whenever one that it imports or quotes is. Whether it must also run is for the run stage to say. */
function addUsedLessons(built: BuiltLesson, { project, used }: Context): void {
  const others = [...used.settled.values()]
  const untracked = others.flatMap(({ file, results }) => (results?.untracked ? [[file, results.untracked.text]] : []))
  built.inputs = distinct([...built.inputs, ...used.inputs])
  for (const { lesson, results } of others) if (lesson && results) noteResults(built, lesson, results)
  built.used = {
    keys: Object.fromEntries([...used.files.keys()].map((file) => [file, settingsKey(project, file)])),
    diagnostics: used.diagnostics,
    untracked: untracked.length > 0 ? Object.fromEntries(untracked) : undefined,
  }
}
