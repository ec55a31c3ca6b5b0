import type { Recording } from '../../executor/recording.ts'
import type { Joined } from '../../join/joined.ts'
import type { PublishedNotebook } from '../../learner/program.ts'
import { showsOutput } from '../../lesson/cell-options.ts'
import { describeLesson } from '../../notebook/export/describe/describe.ts'
import type { Input } from '../../shared/inputs.ts'
import { refusePublishing } from '../linking/assets.ts'
import type { BrowserFiles } from './browser-files.ts'
import { type CarryContext, encodeFiles } from './carry.ts'

const isImage = /\.(?:png|jpe?g|gif|svg|webp)$/i

/** What "Download my notebook" starts from. It holds no file that the site does not have anyway. */
export function notebookOf(
  { project, lesson }: CarryContext,
  { files, lessonFiles }: BrowserFiles,
  joined: Joined,
): { notebook: PublishedNotebook; inputs: Input[] } {
  const images = joined.assets.flatMap(({ source, place }) =>
    isImage.test(source) && !refusePublishing(project, source, place) ? source : [],
  )
  const encoded = encodeFiles(project, [...files, ...images])
  const carried = { file: lesson.file, files: encoded, seen: {}, modules: lessonFiles.modules?.code }
  const description = describeLesson(joined, carried, { published: true })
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
