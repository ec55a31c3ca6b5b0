import type { PhrasingContent, Root } from 'mdast'
import { languageNamed, markInLine } from '../../shared/language-marks.ts'
import { walkContainers } from '../nodes.ts'

/** A caption or a block's title has no line below it for a translation, so there a mark may stand inside the line. */
export function readCaptionMarks(tree: Root, others: string[]): void {
  const mark = new RegExp(markInLine(others), 'i')
  function split(node: PhrasingContent): PhrasingContent[] {
    if (node.type !== 'text') return [node]
    return node.value.split(mark).map((piece, index, pieces): PhrasingContent => {
      if (index % 2 === 0) return pieces.length === 1 ? node : { ...node, value: index ? piece.trimStart() : piece }
      return { type: 'languageMark', value: `[${piece}]`, lang: languageNamed(piece, others), position: node.position }
    })
  }
  walkContainers(tree, ({ children }) => {
    for (const node of children)
      if (node.type === 'paragraph' && node.data?.directiveLabel) node.children = node.children.flatMap(split)
  })
}
