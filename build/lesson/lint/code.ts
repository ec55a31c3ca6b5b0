import type { Root } from 'mdast'
import { error } from '../../shared/diagnostic.ts'
import { nearMiss } from '../../shared/nearest.ts'
import { noteNumbers } from '../code-notes.ts'
import { fenceInfo, verdicts } from '../fence-info.ts'
import type { Cell, CellDefaults } from '../lesson.ts'
import { mayHoldBlocks, walk } from '../nodes.ts'
import { roles } from '../passes/practice.ts'
import { addError, addWarning, type Reading } from '../reading.ts'
import { refuseHidingInCell, refuseHidingInShown, refuseOptionsInInfo } from './not-hidden.ts'
import { refuseSwallowedByCode } from './swallowed.ts'

/** Checks `code` nodes, those that will become cells among them. */
export function lintFences(tree: Root, defaults: CellDefaults, reading: Reading): void {
  walk(tree, (node) => {
    if (node.type !== 'code') return mayHoldBlocks(node)
    const info = fenceInfo(node)
    refuseSwallowedByCode(node, reading)
    if (!info.isCell || info.verdict) return refuseHidingInShown(node, info, defaults, reading)
    refuseOptionsInInfo(node, info, reading)
    for (const word of info.words) {
      const kind = nearMiss(word, [...roles, ...verdicts])
      if (kind && kind !== word)
        addError(reading, 'fence', node, `\`${word}\` is not a kind of fence.`, `Did you mean \`${kind}\`?`)
    }
    return false
  })
}

export function lintCells(cells: Cell[], reading: Reading): void {
  const labelled = new Map<string, Cell>()
  for (const cell of cells) {
    refuseHidingInCell(cell, reading)
    const { label } = cell.options
    if (!label) continue
    const first = labelled.get(label.toLowerCase())
    if (!first) labelled.set(label.toLowerCase(), cell)
    else {
      const message = `The label \`${label}\` is used twice.`
      const remedy = 'Give each cell its own label. Letter case does not tell labels apart.'
      const notes = [{ message: `This cell has the label \`${first.options.label}\`.`, place: first.fence }]
      reading.diagnostics.push(error('duplicate-id', cell.fence, message, remedy, notes))
    }
  }
}

/** Warns of a `// <1>` marker for which the list of notes has no item. */
export function lintCodeNotes(tree: Root, cells: Cell[], reading: Reading): void {
  walk(tree, (parent) => {
    if (!mayHoldBlocks(parent)) return false
    for (const [index, list] of parent.children.entries()) {
      if (list.type !== 'list' || !list.data?.codeNotes) continue
      const start = list.start ?? 1
      const numbers = noteNumbers(parent.type === 'cell' ? parent : parent.children[index - 1], cells)
      const missing = numbers.find((number) => number < start || number >= start + list.children.length)
      if (missing === undefined) continue
      const message = `The code above has the marker \`<${missing}>\`, but this list has no note ${missing}.`
      addWarning(reading, 'code-note', list, message, 'Add the note, or renumber the marker.')
    }
    return true
  })
}
