import type { Recording } from '../../executor/recording.ts'
import type { Joined } from '../../join/joined.ts'
import type { PublishedNotebook } from '../../learner/program.ts'
import { showsOutput } from '../../lesson/cell-options.ts'
import { describeLesson } from '../../notebook/export/describe/describe.ts'
import type { Input } from '../../shared/inputs.ts'
import { refusePublishing } from '../assets.ts'
import { encodeFiles, type Gathering } from './carry.ts'
import type { Gathered } from './gather.ts'

const isImage = /\.(?:png|jpe?g|gif|svg|webp)$/i

/** What "Download my notebook" starts from. It holds no file that the site does not have anyway. */
export function notebookOf(
  { project, lesson }: Gathering,
  { files, surroundings }: Gathered,
  joined: Joined,
): { notebook: PublishedNotebook; inputs: Input[] } {
  const images = joined.assets.flatMap(({ source, place }) =>
    isImage.test(source) && !refusePublishing(project, source, place) ? source : [],
  )
  const encoded = encodeFiles(project, [...files, ...images])
  const parcel = { file: lesson.file, files: encoded, seen: {}, modules: surroundings.modules?.code }
  const description = describeLesson(joined, parcel, { published: true })
  return {
    notebook: { description, recording: withoutHiddenOutput(joined) },
    inputs: images.map((image) => project.fingerprints.input('content', image)),
  }
}

function withoutHiddenOutput({ cells, figures }: Joined): Recording {
  const results = cells.flatMap((cell) => {
    if (!cell.result) return []
    const { outputs, values } = cell.result
    const placed = outputs.filter((output) => output.kind === 'figure' && figures.has(output.name))
    return { outputs: showsOutput(cell) ? outputs : placed, values, claims: [] }
  })
  return { cells: results }
}
