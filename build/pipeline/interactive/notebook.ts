import type { Recording } from '../../executor/recording.ts'
import type { PublishedNotebook } from '../../learner/program.ts'
import { showsOutput } from '../../lesson/cell-options.ts'
import { describeLesson } from '../../notebook/export/describe/describe.ts'
import type { Rendered } from '../../render/article.ts'
import type { Input } from '../../shared/inputs.ts'
import { refusePublishing } from '../assets.ts'
import { encodeFiles, type Gathering } from './carry.ts'
import type { Gathered } from './gather.ts'

const isImage = /\.(?:png|jpe?g|gif|svg|webp)$/i

/** What "Download my notebook" starts from. It holds no file that the site does not have anyway. */
export async function notebookOf(
  { project, lesson, runs }: Gathering,
  { files, surroundings }: Gathered,
  { assets, figures }: Rendered,
): Promise<{ notebook: PublishedNotebook; inputs: Input[] }> {
  const images = assets.flatMap(({ source, place }) =>
    isImage.test(source) && !refusePublishing(project, source, place) ? source : [],
  )
  const parcel = {
    file: lesson.file,
    files: encodeFiles(project, [...files, ...images]),
    seen: {},
    modules: surroundings.modules?.code,
  }
  const whole: Recording = runs[0]?.recording ?? { cells: [] }
  const shown = new Set(lesson.cells.filter(showsOutput).map(({ run }) => run))
  const cells = whole.cells.map(({ outputs, values }, run) => ({
    outputs: outputs.filter(
      (output) => shown.has(run) || (output.kind === 'figure' && figures.some(({ name }) => name === output.name)),
    ),
    values,
    claims: [],
  }))
  return {
    notebook: { description: await describeLesson(lesson, whole, parcel, { published: true }), recording: { cells } },
    inputs: images.map((image) => project.fingerprints.input('content', image)),
  }
}
