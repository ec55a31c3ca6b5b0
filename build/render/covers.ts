import type { Node } from 'mdast'
import type { Recording } from '../executor/recording.ts'
import { showsOutput } from '../lesson/cell-options.ts'
import type { Cell, Lesson } from '../lesson/lesson.ts'
import type { Block, CellNode, FigurePlace } from '../lesson/nodes.ts'
import { placeOf } from '../lesson/places.ts'
import type { Reading } from '../lesson/reading.ts'
import { warning } from '../shared/diagnostic.ts'

export interface Prediction {
  block: Block
  /** How many cells and placed figures come before it. */
  standsAbove: number
}

/**
 * The prediction that covers each cell's output, wherever its figures stand. A prediction covers the next cell that
 * shows output, and the figures of hidden cells that come first or that follow that cell with no prose between.
 */
export function coveredCells(
  predictions: Prediction[],
  stands: (CellNode | FigurePlace)[],
  lesson: Lesson,
  recording: Recording,
  reading: Reading,
): Map<number, Block> {
  const covers = new Map<number, Block>()
  if (predictions.length === 0) return covers
  const resultOf = (cell: Cell): Recording['cells'][number] | undefined => recording.cells[cell.run ?? -1]
  const hiddenDrawers = new Map<string, number>()
  const withOutput = new Set<number>()
  for (const [index, cell] of lesson.cells.entries()) {
    const { outputs = [], values = [] } = resultOf(cell) ?? {}
    if (!showsOutput(cell)) {
      for (const output of outputs) if (output.kind === 'figure') hiddenDrawers.set(output.name.normalize(), index)
    } else if (outputs.length + values.length > 0) withOutput.add(index)
  }
  const positions = new Map(stands.map((node, position) => [node.type === 'cell' ? node.index : -1, position]))
  const sources = stands.map((node) =>
    node.type === 'figurePlace' ? hiddenDrawers.get(node.name) : withOutput.has(node.index) ? node.index : undefined,
  )

  const firstSources = nextOf(sources)
  const firstOutputs = nextOf(sources.map((index) => (withOutput.has(index ?? -1) ? index : undefined)))

  for (const { block, standsAbove } of predictions) {
    const first = firstSources[standsAbove]
    if (first === undefined) {
      const remedy = 'Put it above the cell whose output it asks about.'
      reading.diagnostics.push(
        warning(
          'prediction',
          placeOf(lesson, block),
          'No output follows this prediction, so it covers nothing.',
          remedy,
        ),
      )
      continue
    }
    covers.set(first, block)
    const next = firstOutputs[standsAbove]
    const isNextCell = (positions.get(first) ?? 0) >= standsAbove && first < (next ?? 0)
    if (next === undefined || isNextCell) continue
    covers.set(next, block)
    for (let at = (positions.get(next) ?? 0) + 1; adjoin(stands[at - 1], stands[at], lesson); at++) {
      const source = sources[at]
      if (source !== undefined && withOutput.has(source)) break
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

function adjoin(above: Node | undefined, below: Node | undefined, { source }: Lesson): boolean {
  const [from, to] = [above?.position?.end.offset, below?.position?.start.offset]
  return from !== undefined && to !== undefined && from <= to && /^[\s>]*$/.test(source.slice(from, to))
}
