import type { Root } from 'mdast'
import { error } from '../../shared/diagnostic.ts'
import { nearMiss } from '../../shared/nearest.ts'
import { roles } from '../blocks.ts'
import { fenceInfo, verdicts } from '../fence-info.ts'
import type { Cell, CellDefaults } from '../lesson.ts'
import { blocksOf } from '../nodes.ts'
import { addError, type Reporter } from '../reporter.ts'
import { refuseHidingInCell, refuseHidingInShown, refuseOptionsInInfo } from './not-hidden.ts'
import { refuseSwallowedByCode } from './swallowed.ts'

/** Checks `code` nodes, those that will become cells among them. */
export function lintFences(tree: Root, defaults: CellDefaults, reporter: Reporter): void {
  for (const node of blocksOf(tree, 'code')) {
    const info = fenceInfo(node)
    refuseSwallowedByCode(node, reporter)
    if (!info.isCell || info.verdict) {
      refuseHidingInShown(node, info, defaults, reporter)
      continue
    }
    refuseOptionsInInfo(node, info, reporter)
    for (const word of info.words) {
      const kind = nearMiss(word, [...roles, ...verdicts])
      if (kind && kind !== word)
        addError(reporter, 'fence', node, `\`${word}\` is not a kind of fence.`, `Did you mean \`${kind}\`?`)
    }
  }
}

export function lintCells(cells: Cell[], reporter: Reporter): void {
  const labelled = new Map<string, Cell>()
  for (const cell of cells) {
    refuseHidingInCell(cell, reporter)
    const { label } = cell.options
    if (!label) continue
    const first = labelled.get(label.toLowerCase())
    if (!first) labelled.set(label.toLowerCase(), cell)
    else {
      const message = `The label \`${label}\` is used twice.`
      const remedy = 'Give each cell its own label. Letter case does not tell labels apart.'
      const notes = [{ message: `This cell has the label \`${first.options.label}\`.`, place: first.fence }]
      reporter.diagnostics.push(error('duplicate-id', cell.fence, message, remedy, notes))
    }
  }
}
