// The Markdown of captions and labels, which stands in a cell's options or comes from its code.
import type { PhrasingContent, Root, RootContent } from 'mdast'
import { splitAtMarks } from '../shared/language-marks.ts'
import { mayHaveMarkup } from '../shared/markup-signs.ts'
import { parseInline } from './inline.ts'
import type { Settings } from './lesson.ts'
import { blocksOf, type Position, walk } from './nodes.ts'
import { withVersions } from './passes/title.ts'
import { plainPhrase } from './placeholders.ts'
import { addError, type Reporter } from './reporter.ts'
import { TooComplex } from './syntax/limits.ts'
import { processorFor } from './syntax/processor.ts'

/** Where in the lesson a piece of a caption was typed. */
export type FindPiece = (typed: string) => Position

export type CaptionReader = (text: string, find: FindPiece, reporter: Reporter) => PhrasingContent[]

/** Gives a function that reads any of `texts`. They may use the definitions of links and footnotes in `tree`. */
export async function captionReader(texts: string[], tree: Root, settings: Settings): Promise<CaptionReader> {
  const marked = texts.filter(mayHaveMarkup)
  const processor =
    marked.length > 0 ? await processorFor(marked.join('\n'), [], Boolean(settings.bibliographies)) : undefined
  let labels: Set<string> | undefined
  function isDefined(label: string): boolean {
    labels ??= labelsIn(tree)
    return labels.has(label.slice(1, -1).toUpperCase())
  }
  const read = (text: string): PhrasingContent[] =>
    processor && mayHaveMarkup(text) ? parseInline(text, processor, isDefined) : plainPhrase(text)

  return (text, find, reporter) => {
    try {
      const phrase = withVersions(splitAtMarks(text, settings.languages.slice(1)), read)
      place(phrase, find)
      return phrase
    } catch (thrown) {
      if (!(thrown instanceof TooComplex)) throw thrown
      const message = 'This caption or label has too many brackets and marks of emphasis to be read as Markdown.'
      addError(reporter, 'limit', { position: find(text) }, message, 'Shorten it, or show the text with a placeholder.')
      return []
    }
  }
}

function labelsIn(tree: Root): Set<string> {
  const links = blocksOf(tree, 'definition').map(({ identifier }) => identifier)
  const notes = blocksOf(tree, 'footnoteDefinition').map(({ identifier }) => `^${identifier}`)
  return new Set([...links, ...notes].map((label) => label.toUpperCase()))
}

/** Gives a position to each node that an error may be about. */
function place(phrase: RootContent[], find: FindPiece): void {
  for (const top of phrase) {
    walk(top, (node) => {
      const typed = node.type === 'placeholder' ? node.value : node.type !== 'text' && node.data?.typed
      if (typed) node.position = find(typed)
      if (node.type === 'inlineMath') place(node.parts?.filter((part) => typeof part !== 'string') ?? [], find)
      if (node.type === 'image' || node.type === 'imageReference') place(node.data?.alt ?? [], find)
    })
  }
}
