import { type NotebookDocument, toNotebook } from '../../notebook/export/ipynb/to-notebook.ts'
import { type LearnersRun, withPublished } from '../../notebook/export/ipynb/with-published.ts'
import { strings } from '../../strings/strings.ts'
import { all, make } from '../../theme/client/dom.ts'
import type { Parts } from '../page/parts.ts'
import type { Manifest, PublishedNotebook } from '../program.ts'
import type { Panel } from './display/panel.ts'

interface Ran extends Pick<NotebookDocument, 'choices' | 'attempts'> {
  /** That of the lesson's own cells, if the reader has edits or choices. */
  run?: LearnersRun
}

/** Saves the lesson as a notebook, with the reader's work. */
export async function downloadNotebook(
  manifest: Manifest,
  parts: Parts,
  panels: Panel[],
  { run, choices, attempts }: Ran,
): Promise<void> {
  const published = (await parts.own<PublishedNotebook>(manifest.notebook))()
  const { description } = published
  const [kit, drawing] = await Promise.all([
    parts.shared<string>('notebook-kit.js'),
    description.draws ? parts.shared<string>('notebook-drawing.js') : undefined,
  ])
  const edits = panels.flatMap(({ view, saved }) => (saved.code === undefined ? [] : [[view.position, saved.code]]))
  const predictions = all<HTMLTextAreaElement>('.predict textarea').map(({ name, value }) => [name, value])
  const answers = all('.quiz[id]').map((quiz) => [
    quiz.id,
    quiz.querySelector<HTMLInputElement>(':scope > * > .your-number input')?.value ??
      all('.choices :checked', quiz)
        .map((input) => `☑ ${input.closest('label')?.textContent.trim()}`)
        .join('\n'),
  ])
  const text = toNotebook({
    lesson: description,
    runtime: { kit: await pack(kit()), drawing: drawing && (await pack(drawing())) },
    recording: published.recording,
    ...(run && withPublished(run, published.recording, strings({ lang: 'en', ...description.settings }))),
    choices,
    attempts,
    edits: Object.fromEntries(edits),
    predictions: Object.fromEntries(predictions),
    answers: Object.fromEntries(answers),
  })
  const href = URL.createObjectURL(new Blob([text], { type: 'application/x-ipynb+json' }))
  const download = description.file.replace(/^.*\/|\.md$/gi, '')
  Object.assign(make('a', ''), { href, download: `${download}.ipynb` }).click()
}

/** Gzip and Base64. The site has the code as text, so that a search of it for a secret finds all that is there and no more. */
async function pack(code: string): Promise<string> {
  const gzipped = new Blob([code]).stream().pipeThrough(new CompressionStream('gzip'))
  const bytes = new Uint8Array(await new Response(gzipped).arrayBuffer())
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''))
}
