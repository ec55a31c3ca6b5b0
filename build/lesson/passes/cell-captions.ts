import type { Paragraph, Root } from 'mdast'
import { mayHaveMarkup } from '../../shared/markup-signs.ts'
import { captionReader, type FindPiece } from '../captions.ts'
import type { Cell, Settings } from '../lesson.ts'
import { blocksOf } from '../nodes.ts'
import { lineOf, positionAt } from '../places.ts'
import type { Reporter } from '../reporter.ts'

/** Reads each `//| caption:` that has any Markdown. The others are in the tree already. */
export async function readCellCaptions(
  tree: Root,
  cells: Cell[],
  settings: Settings,
  reporter: Reporter,
): Promise<void> {
  const texts = cells.map(({ options }) => options.caption ?? '')
  if (!texts.some(mayHaveMarkup)) return
  const read = await captionReader(texts, tree, settings)
  for (const node of blocksOf(tree, 'cell')) {
    const text = texts[node.index] as string
    if (!mayHaveMarkup(text)) continue
    const label = node.children[0] as Paragraph
    const { line = 1, column = 1 } = label.position?.start ?? {}
    let from = column - 1
    const find: FindPiece = (typed) => {
      const at = Math.max(from, lineOf(reporter, line).indexOf(typed, from))
      from = at + 1
      return positionAt(line, at + 1, typed.length)
    }
    label.children = read(text, find, reporter)
  }
}
