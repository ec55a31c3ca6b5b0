import type { Code } from 'mdast'
import { error } from '../../shared/diagnostic.ts'
import { nearMiss } from '../../shared/nearest.ts'
import { optionNames, readOptions } from '../cell-options.ts'
import { type FenceInfo, fenceInfo, hidingInInfo } from '../fence-info.ts'
import type { Cell } from '../lesson.ts'
import { refuseCellInCode, refuseHidingInShown } from '../lint/stray-cells.ts'
import { type CellNode, labelNode } from '../nodes.ts'
import { plainPhrase } from '../placeholders.ts'
import { locator, placeOf } from '../places.ts'
import { addError, type Reading } from '../reading.ts'
import type { CellDefaults } from '../settings.ts'

export const roles = ['starter', 'solution', 'check'] as const
const verdicts = ['wrong', 'right'] as const
const flagNames = optionNames.filter((name) => name !== 'caption' && name !== 'label')

/** Makes a cell of a fence and adds it to `cells`. A fence that is only shown stays as it is. */
export function readFence(
  node: Code,
  cells: Cell[],
  exercise: number | undefined,
  reading: Reading,
  defaults: CellDefaults,
): Code | CellNode {
  const info = fenceInfo(node)
  const verdict = verdicts.find((word) => info.words.includes(word))
  refuseCellInCode(node, reading)
  if (!info.isCell || verdict) refuseHidingInShown(node, info, defaults, reading)
  if (verdict) return { ...node, data: { ...node.data, verdict } }
  if (!info.isCell) return node

  checkInfo(node, info, reading)
  const role = roles.find((word) => info.words.includes(word))
  // An exercise without its starter or solution would make no sense.
  const { positions, ...head } = readOptions(node, role ? {} : defaults, reading)
  const cell: Cell = { ...head, fence: { line: 1, column: 1, length: 3, ...placeOf(reading, node) } }
  if (role && exercise !== undefined) cell.exercise = { index: exercise, role }
  else if (role) {
    const remedy = `Put it inside \`::::exercise\` … \`::::\`, or remove the word \`${role}\`.`
    addError(reading, 'exercise', node, `A \`${role}\` fence belongs in an exercise.`, remedy)
  } else if (exercise !== undefined && cell.options.eval) {
    const remedy =
      'Mark it `ts starter`, `ts solution` or `ts check`; or move it above the exercise; or add `//| eval: false` to show it only.'
    addError(reading, 'exercise', node, 'This cell is inside an exercise but has no role in it.', remedy)
  }

  const { caption } = cell.options
  const position = positions.get('caption')
  const children = caption
    ? [labelNode(plainPhrase(caption, locator(reading, position?.start, caption)), position)]
    : []
  return { type: 'cell', index: cells.push(cell) - 1, children, position: node.position }
}

/** Other tools' attributes are ignored, unless ignoring one would run or publish what the author meant to hold back. */
function checkInfo(node: Code, { words, attributes }: FenceInfo, reading: Reading): void {
  const meant = new Map(hidingInInfo(node).map(({ word, option }) => [word, `${option}: false`]))
  for (const name of [...words, ...attributes.keys()].filter((each) => flagNames.includes(each)))
    meant.set(name, `${name}: true\` or \`//| ${name}: false`)
  for (const [word, option] of meant) {
    const remedy = `Make the cell's first line \`//| ${option}\`.`
    addError(reading, 'fence', node, `\`${word}\` has no effect after the backticks.`, remedy)
  }
  for (const word of words) {
    const kind = nearMiss(word, [...roles, ...verdicts])
    if (kind && kind !== word)
      addError(reading, 'fence', node, `\`${word}\` is not a kind of fence.`, `Did you mean \`${kind}\`?`)
  }
}

/** Numbers the cells that run, and refuses a label that is used twice. */
export function finishCells(cells: Cell[], reading: Reading): void {
  const labelled = new Map<string, Cell>()
  let run = 0
  for (const cell of cells) {
    if (cell.options.eval && !cell.exercise) cell.run = run++
    const { label } = cell.options
    if (!label) continue
    const first = labelled.get(label.toLowerCase())
    if (!first) labelled.set(label.toLowerCase(), cell)
    else {
      const notes = [{ message: `This cell has the label \`${first.options.label}\`.`, place: first.fence }]
      const remedy = 'Give each cell its own label. Letter case does not tell labels apart.'
      reading.diagnostics.push(
        error('duplicate-id', cell.fence, `The label \`${label}\` is used twice.`, remedy, notes),
      )
    }
  }
}
