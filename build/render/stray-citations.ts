// `[@key]` that reached the page as typed. It is looked for after plugins, since one of them may set citations.
import type { RootContent } from 'mdast'
import type { Joined } from '../join/joined.ts'
import { placeOf, positionAt } from '../lesson/places.ts'
import { textSource } from '../lesson/text-source.ts'
import { type Diagnostic, warning } from '../shared/diagnostic.ts'

const opening = /(?<!\\)\[(?:[^[\]@]{0,200}[\s;])?-?(@(?:\{[^{}\n]+\}|[\p{L}\p{N}_]+))/gu

export function strayCitations({ lesson, nodes }: Joined, html: string): Diagnostic[] {
  const { bibliography, bibliographies } = lesson.settings
  if (bibliography === false) return []
  const published = new Set(Array.from(html.matchAll(opening), ([, key]) => key))
  const sourceOfText = textSource(lesson)
  const found: Diagnostic[] = []

  function check(node: RootContent, parent: RootContent | undefined): void {
    if (node.type !== 'text' && node.type !== 'rawPiece') return
    const typed = node.type === 'text' ? sourceOfText(node) : undefined
    const text = typed?.text ?? (node.data as { typed?: string } | undefined)?.typed ?? node.value
    for (const { 0: start, 1: key = '', index } of text.matchAll(opening)) {
      if (!published.has(key)) continue
      const position = typed?.locate(index + start.length - key.length, key) ?? parent?.position
      const [cause, remedy] =
        bibliographies || node.type === 'rawPiece'
          ? ['this text is not Markdown', 'Move it into the prose. Inside HTML, put a blank line above and below it.']
          : ['the lesson has no bibliography', 'Add `bibliography: refs.bib` to the front matter or the config.']
      const message = `The citation of \`${key}\` is published as typed, since ${cause}.`
      const escaped = node.type === 'text' ? `\\${key}` : key.replace('@', '&#64;')
      const place = placeOf(lesson, { position: position ?? positionAt(1, 1, 1) })
      found.push(warning('no-bibliography', place, message, `${remedy} If it is no citation, write \`${escaped}\`.`))
    }
  }

  for (const node of nodes) if ('children' in node) for (const child of node.children) check(child, node)
  return found
}
