import type { Lesson } from '../../lesson/lesson.ts'
import { type Diagnostic, hasErrors } from '../../shared/diagnostic.ts'
import { refuseCopying } from '../linking/assets.ts'
import type { Project } from '../project.ts'
import { withoutRepeats } from '../scheduler/lesson-inputs.ts'
import type { RenderedLesson } from '../stages/render.ts'
import type { Results } from '../stages/run.ts'

type Render = (lesson: Lesson, results: Results) => Promise<RenderedLesson | undefined>

const note = { message: 'The solutions are withheld, so nothing outside them can use what is in them.' }

/**
 * Renders a lesson with its withheld solutions, which proves them, and then without. Either may have errors. Only the
 * preview, which stores no page, gets the first.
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

  const copied = new Set(published.assets.map(({ source }) => source))
  const unpublished = isPreview ? [] : solved.assets.filter(({ source }) => !copied.has(source))
  const withNote = (each: Diagnostic): Diagnostic => ({ ...each, notes: [...(each.notes ?? []), note] })
  const diagnostics = withoutRepeats([
    ...published.diagnostics.map(withNote),
    ...solved.diagnostics,
    ...unpublished.flatMap(({ source, place }) => refuseCopying(project, source, place) ?? []),
  ])
  const checked = unpublished.flatMap(({ source }) => [
    project.fingerprints.input('exists', source),
    project.fingerprints.input('link', source),
  ])
  const chosen = isPreview ? solved : published
  return {
    ...chosen,
    output: hasErrors(diagnostics) ? undefined : chosen.output,
    inputs: [...solved.inputs, ...published.inputs, ...checked],
    diagnostics,
    withSolutions: solved.output.summary,
  }
}
