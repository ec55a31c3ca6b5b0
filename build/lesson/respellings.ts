// Other tools' markup that Jupyter would print as it is typed. Exports put standard Markdown in its place.
//
// An export reads `tree.data.respellings`, and swaps each span of `lesson.source` for its `shown`. Spans are in no order
// and never overlap. One may be empty or cover several lines, and `shown` is always one line. A span may lie inside
// something that the export leaves out or rewrites whole, and is then skipped.
//
// The lines of colons around a block that stays in the tree are not listed, whatever their spelling: see `titleSpan`.
import type { Root } from 'mdast'

/** `shown` stands for the source from one offset to another. */
type Respelling = [from: number, to: number, shown: string]

declare module 'mdast' {
  interface RootData {
    /** Those of one group make sense only together, as the two ends of a formula do. */
    respellings?: Respelling[][]
  }
}

export function respell(tree: Root, ...group: Respelling[]): void {
  tree.data ??= {}
  tree.data.respellings ??= []
  tree.data.respellings.push(group)
}

/** Respells the first and last line of a fence or a block, from their marks on. One that is never closed has no last. */
export function respellEnds(tree: Root, source: string, node: Pick<Root, 'position'>, shown: string): void {
  const [from = 0, to = 0] = [node.position?.start.offset, node.position?.end.offset]
  const lastLine = source.lastIndexOf('\n', to - 1) + 1
  const closer = source.slice(lastLine, to).search(/[^\s>]/)
  if (lastLine > from && /^[`~:]{3,}\s*$/.test(source.slice(lastLine + closer, to)))
    respell(tree, [from, source.indexOf('\n', from), shown], [lastLine + closer, to, shown])
}
