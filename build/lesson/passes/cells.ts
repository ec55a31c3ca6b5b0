import type { Code, Parent, Root, RootContent } from 'mdast'
import { roles } from '../blocks.ts'
import { readOptions } from '../cell-options.ts'
import { fenceInfo } from '../fence-info.ts'
import { isSolution } from '../homework/solutions.ts'
import type { Cell, CellDefaults } from '../lesson.ts'
import { isContainer, labelNode } from '../nodes.ts'
import { plainPhrase } from '../placeholders.ts'
import { locator, placeOf } from '../places.ts'
import { addError, type Reporter } from '../reporter.ts'

/** Replaces each fence that is a cell with a `cell` node, which holds no code, and numbers cells and exercises. */
export function extractCells(tree: Root, defaults: CellDefaults, reporter: Reporter): Cell[] {
  const cells: Cell[] = []
  let [runs, exercises] = [0, 0]

  function visit(parent: Parent, exercise?: number, solution?: Cell['solution']): void {
    for (const [index, node] of parent.children.entries()) {
      if (node.type === 'code') parent.children[index] = readFence(node, exercise, solution)
      else if (node.type === 'containerDirective' && node.name === 'exercise') {
        node.index = exercises++
        visit(node, node.index, solution)
      } else if (isContainer(node)) visit(node, exercise, isSolution(node) ? { exercise } : solution)
    }
  }

  function readFence(node: Code, exercise: number | undefined, solution: Cell['solution']): RootContent {
    const { isCell, verdict, words } = fenceInfo(node)
    if (verdict) return { ...node, data: { ...node.data, verdict } }
    if (!isCell) return node

    const role = roles.find((word) => words.includes(word))
    // The lesson's defaults could hide a starter or a solution, without which an exercise makes no sense.
    const { positions, ...parsed } = readOptions(node, role ? {} : defaults, reporter)
    const cell: Cell = { ...parsed, fence: { line: 1, column: 1, length: 3, ...placeOf(reporter, node) } }
    if (role && exercise !== undefined) cell.exercise = { index: exercise, role }
    else if (role) {
      const remedy = `Put it inside \`::::exercise\` … \`::::\`, or remove the word \`${role}\`.`
      addError(reporter, 'exercise', node, `A \`${role}\` fence belongs in an exercise.`, remedy)
    }
    if (solution) cell.solution = solution
    if (cell.options.eval && !cell.exercise) cell.run = runs++

    const { caption } = cell.options
    const at = positions.get('caption')
    const children = caption ? [labelNode(plainPhrase(caption, locator(reporter, at?.start, caption)), at)] : []
    return { type: 'cell', index: cells.push(cell) - 1, children, position: node.position, meta: node.meta }
  }

  visit(tree)
  return cells
}
