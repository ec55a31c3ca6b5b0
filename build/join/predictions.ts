import type { Node, RootContent } from 'mdast'
import { showsOutput } from '../lesson/cell-options.ts'
import type { Block } from '../lesson/nodes.ts'
import type { Source } from '../lesson/places.ts'
import { addWarning, type Reporter } from '../lesson/reporter.ts'
import { listedValues } from './cells.ts'
import type { JoinedCell } from './joined.ts'
import { isSlot, type SlotNode } from './page-nodes.ts'
import { isPractice } from './practice.ts'

/**
 * The prediction that covers each cell's output, wherever its figures stand. A prediction covers the next cell that
 * shows output, and the figures of hidden cells that come first or that follow that cell with no prose between.
 */
export function coveredCells(nodes: RootContent[], cells: JoinedCell[], reporter: Reporter): Map<number, Block> {
  const slots: SlotNode[] = []
  const predictions: { block: Block; slotsAbove: number }[] = []
  for (const node of nodes) {
    if (isSlot(node)) slots.push(node)
    else if (isPractice(node) && node.name === 'predict') predictions.push({ block: node, slotsAbove: slots.length })
  }
  const covers = new Map<number, Block>()
  if (predictions.length === 0) return covers

  const hiddenFigures = new Map<string, number>()
  const withOutput = new Set<number | undefined>()
  for (const [index, cell] of cells.entries()) {
    const { outputs = [], values = [] } = cell.result ?? {}
    if (!showsOutput(cell)) {
      for (const output of outputs) if (output.kind === 'figure') hiddenFigures.set(output.name, index)
    } else if (outputs.length + listedValues({ values }).length > 0) withOutput.add(index)
  }
  const positions = new Map(slots.map((node, position) => [node.type === 'cell' ? node.index : -1, position]))
  // For each slot, the cell whose output it shows.
  const sources = slots.map((node) => {
    if (node.type === 'figurePlace') return hiddenFigures.get(node.name)
    return withOutput.has(node.index) ? node.index : undefined
  })
  const firstSources = nextOf(sources)
  const firstOutputs = nextOf(sources.map((index) => (withOutput.has(index) ? index : undefined)))

  for (const { block, slotsAbove } of predictions) {
    const first = firstSources[slotsAbove]
    if (first === undefined) {
      const remedy = 'Put it above the cell whose output it asks about.'
      addWarning(reporter, 'prediction', block, 'No output follows this prediction, so it covers nothing.', remedy)
      continue
    }
    covers.set(first, block)
    const next = firstOutputs[slotsAbove]
    const isNextCell = (positions.get(first) ?? 0) >= slotsAbove && first < (next ?? 0)
    if (next === undefined || isNextCell) continue
    covers.set(next, block)
    for (let at = (positions.get(next) ?? 0) + 1; adjoin(slots[at - 1], slots[at], reporter); at++) {
      const source = sources[at]
      if (withOutput.has(source)) break
      if (source !== undefined) covers.set(source, block)
    }
  }
  return covers
}

/** For each position, the first item at or after it that is set. */
function nextOf(items: (number | undefined)[]): (number | undefined)[] {
  const next = [...items]
  for (let at = next.length - 2; at >= 0; at--) next[at] ??= next[at + 1]
  return next
}

function adjoin(above: Node | undefined, below: Node | undefined, { source }: Source): boolean {
  const [from, to] = [above?.position?.end.offset, below?.position?.start.offset]
  return from !== undefined && to !== undefined && from <= to && /^[\s>]*$/.test(source.slice(from, to))
}
