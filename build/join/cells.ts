import type { RootContent } from 'mdast'
import type { CellResult, RecordedValue, Recording } from '../executor/recording.ts'
import { showsCode, showsOutput } from '../lesson/cell-options.ts'
import type { Cell, Lesson } from '../lesson/lesson.ts'
import { walk } from '../lesson/nodes.ts'
import { type Diagnostic, warning } from '../shared/diagnostic.ts'
import type { JoinedCell } from './joined.ts'
import { isSlot } from './page-nodes.ts'
import { resultOf, type SlotResults, shownIn } from './results.ts'

export function withResults({ cells }: Lesson, recording: Recording): JoinedCell[] {
  return cells.map((cell) => ({ ...cell, result: resultOf(cell, recording) }))
}

/** An input's value is not listed under its cell, since its control shows it. */
export function listedValues({ values }: Pick<CellResult, 'values'>): RecordedValue[] {
  return values.filter(({ control }) => !control)
}

function hasControlUnder(cell: JoinedCell, placed: Set<string>): boolean {
  return showsOutput(cell) && (cell.result?.values ?? []).some(({ key, control }) => control && !placed.has(key))
}

export interface Visible {
  /** Without those of cells that show nothing: such a cell leaves no trace, not even its caption. */
  nodes: RootContent[]
  cells: JoinedCell[]
  /** By the node of a cell or a `::figure`. */
  results: Map<RootContent, SlotResults | undefined>
}

export function visibleAmong(nodes: RootContent[], cells: JoinedCell[], recording: Recording): Visible {
  const results = shownIn(nodes.filter(isSlot), recording, (node) => {
    if (node.type === 'figurePlace') return node
    const cell = cells[node.index] as Cell
    return { run: cell.run, showsOutput: showsOutput(cell) }
  })
  const hidden = new Set<RootContent>()
  const shown = new Set<JoinedCell>()
  const placed = new Set(nodes.flatMap((node) => (node.type === 'inputPlace' ? node.key : [])))
  for (const [node, result] of results) {
    if (node.type !== 'cell') continue
    const cell = cells[node.index] as JoinedCell
    if (result) result.values = listedValues(result)
    const { outputs = [], values = [] } = result ?? {}
    const showsAny = showsCode(cell) || outputs.length + values.length > 0 || hasControlUnder(cell, placed)
    if (cell.exercise?.role !== 'check' && showsAny) shown.add(cell)
    else walk(node, (each) => hidden.add(each))
  }
  return { nodes: nodes.filter((node) => !hidden.has(node)), cells: cells.filter((cell) => shown.has(cell)), results }
}

export function uncitedWarnings(cells: Cell[], uncited: Set<number>): Diagnostic[] {
  const message = 'This cell is not shown, since nothing refers to the footnote that holds it.'
  const remedy = 'Refer to the footnote, or move the cell out of it.'
  const lost = cells.filter(({ options }, index) => options.include && uncited.has(index))
  return lost.map(({ fence }) => warning('uncited-footnote', fence, message, remedy))
}
