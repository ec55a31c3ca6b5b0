// Captions and labels. On an interactive page they say what they were made from, so that a Run can tell what to keep.
import type { ElementContent, Properties } from 'hast'
import type { PhrasingContent } from 'mdast'
import type { State } from 'mdast-util-to-hast'
import { pieceKey } from '../lesson/piece-key.ts'
import { mayHaveMarkup } from '../shared/markup-signs.ts'
import { all, type Page } from './page.ts'

/** What a browser can make as the build would. The rest depends on the lesson, or on the site. */
const plainTypes = new Set(['text', 'placeholder', 'inlineCode', 'emphasis', 'strong', 'delete', 'version'])

export function captionContent(state: State, typed: string, { captions, lesson }: Page): ElementContent[] {
  const phrase = captions.get(typed)
  if (!phrase) return [{ type: 'text', value: typed }]
  return all(state, lesson.settings.interactive ? phrase.map(withPieces) : phrase)
}

/** For the element that holds it. */
export function captionProperties(typed: string | undefined, { lesson }: Page): Properties {
  return lesson.settings.interactive && typed && mayHaveMarkup(typed) ? { dataTyped: typed } : {}
}

function withPieces(node: PhrasingContent): PhrasingContent {
  if (plainTypes.has(node.type))
    return 'children' in node
      ? ({ ...node, children: (node.children as PhrasingContent[]).map(withPieces) } as PhrasingContent)
      : node
  return { type: 'emphasis', children: [node], data: { hName: 'span', hProperties: { dataPiece: pieceKey(node) } } }
}
