import type { Lesson } from '../../lesson/lesson.ts'
import { hasErrors } from '../../shared/diagnostic.ts'
import { refuseCopying } from '../linking/assets.ts'
import type { Project } from '../project.ts'
import type { RenderedLesson } from '../stages/render.ts'
import type { Results } from '../stages/run.ts'
import { ofBothReadings } from './readings.ts'

type Render = (lesson: Lesson, results: Results) => Promise<RenderedLesson | undefined>

/**
 * Renders a lesson with its withheld solutions, which proves them, and then without. Only the preview, which stores no
 * page, gets the first. A build takes just its snapshots, which stay beside the lesson's own file.
 */
export async function renderBoth(
  { project, isPreview }: { project: Project; isPreview?: boolean },
  lesson: Lesson,
  results: Results,
  render: Render,
): Promise<RenderedLesson | undefined> {
  const solved = await render(lesson.withSolutions as Lesson, results.withSolutions as Results)
  if (!solved?.output) return solved
  const published = await render(lesson, results)
  if (!published) return undefined

  // The link stage checks the files that it copies.
  const copied = new Set(published.assets.map(({ source }) => source))
  const unpublished = isPreview ? [] : solved.assets.filter(({ source }) => !copied.has(source))
  const diagnostics = [
    ...ofBothReadings(published.diagnostics, solved.diagnostics),
    ...unpublished.flatMap(({ source, place }) => refuseCopying(project, source, place) ?? []),
  ]
  const checked = unpublished.flatMap(({ source }) => [
    project.fingerprints.input('exists', source),
    project.fingerprints.input('link', source),
  ])
  const inputs = [...solved.inputs, ...published.inputs, ...checked]
  if (!published.output || hasErrors(diagnostics)) return { assets: [], inputs, diagnostics }
  const shown = isPreview
    ? solved
    : { ...published, output: { ...published.output, snapshots: solved.output.snapshots } }
  const readings = { published: published.output.summary, written: solved.output.summary }
  return { ...shown, inputs, diagnostics, readings }
}
