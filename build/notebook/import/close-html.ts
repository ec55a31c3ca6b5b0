// Jupyter closes at the end of a cell whatever HTML it leaves open, and drops end tags that close nothing.
import type { Root } from 'mdast'
import { findMisnesting, type Misnesting } from '../../lesson/html/misnesting.ts'
import { spanFinder } from '../offsets.ts'
import type { Edit } from './segments.ts'

/** The edits that balance a cell's HTML tags. A tag that was probably meant as text becomes text. */
export function closeHtml(tree: Root, source: string, isForeign: (offset: number) => boolean): Edit[] {
  const spanOf = spanFinder(source)
  const edits: Edit[] = []
  const endTags = new Map<number, string>()
  const endOf = ({ node, phrase, container }: Misnesting): number =>
    container === tree && !phrase ? source.trimEnd().length : spanOf(phrase?.children.at(-1) ?? node).to

  for (const found of findMisnesting(tree, { file: '', source })) {
    const { kind, name, typed, phrase } = found
    const { from } = spanOf(found)
    if (kind === 'harmless' || !isForeign(from)) continue
    const isFrame = ['html', 'head', 'body'].includes(name) && !phrase
    if (kind === 'unclosed') {
      const end = endOf(found)
      endTags.set(end, `${phrase || found.container !== tree ? '' : '\n\n'}</${name}>${endTags.get(end) ?? ''}`)
    } else if ((kind === 'stray' || isFrame) && source.startsWith(typed, from)) {
      edits.push({ from, to: from + typed.length, text: '' })
    } else edits.push({ from, to: from + 1, text: '&lt;' })
  }
  // What is removed or escaped changes what is left open, so that is closed in a later round.
  if (edits.length > 0) return edits
  return [...endTags].map(([end, tags]) => ({ from: end - 1, to: end, text: source.charAt(end - 1) + tags }))
}
