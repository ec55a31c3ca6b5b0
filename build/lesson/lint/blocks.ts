import type { Node, Root } from 'mdast'
import type { LeafDirective } from 'mdast-util-directive'
import { nearMiss } from '../../shared/nearest.ts'
import { blockNames, isChoices, roles } from '../blocks.ts'
import type { Cell } from '../lesson.ts'
import { type Block, blocksOf, isClaimed, walk } from '../nodes.ts'
import { addError, listed, type Reporter } from '../reporter.ts'

/** Checks what is inside the blocks that have rules for that. */
export function lintBlockContents(tree: Root, cells: Cell[], interactive: boolean, reporter: Reporter): void {
  for (const block of blocksOf(tree, 'containerDirective')) {
    if (block.name === 'exercise') lintExercise(block, cells, interactive, reporter)
    if (block.name === 'quiz') lintChoices(block, reporter)
  }
}

function lintExercise(exercise: Block, cells: Cell[], interactive: boolean, reporter: Reporter): void {
  const refuse = (node: Node, message: string, remedy: string) => addError(reporter, 'exercise', node, message, remedy)
  const found: [Node, Cell][] = []
  walk(exercise, (node) => {
    if (node.type === 'cell') found.push([node, cells[node.index] as Cell])
    const isNested = node !== exercise && node.type === 'containerDirective' && node.name === 'exercise'
    if (isNested) refuse(node, 'This exercise is inside another.', 'Close the first one above it.')
    return !isNested
  })
  const given = found.flatMap(([, cell]) => cell.exercise?.role ?? [])
  if (given.length === 0) return
  if (given.every((role) => role === 'solution')) {
    const remedy =
      'Add a fence `ts starter` and a fence `ts check`. If readers work without an editor, make it a plain `ts` cell inside `:::solution`.'
    refuse(exercise, 'This exercise has no starter.', remedy)
    return
  }
  if (!interactive) {
    const remedy = 'Add `interactive: true` to the front matter. That publishes all of the lesson’s cells and data.'
    refuse(exercise, 'An exercise with a starter needs an interactive lesson.', remedy)
  }
  for (const role of roles) {
    const count = given.filter((each) => each === role).length
    if (count === 0) refuse(exercise, `This exercise has no ${role}.`, `Add a fence \`ts ${role}\` inside it.`)
    if (count > 1) refuse(exercise, `This exercise has ${count} \`${role}\` fences.`, 'Join them into one.')
  }
  for (const [node, { exercise: own, solution, run }] of found) {
    const isInSolution = solution !== undefined && solution.exercise === exercise.index
    if (own && own.role !== 'solution' && isInSolution)
      refuse(node, `This ${own.role} is inside the solution.`, 'Move it above the line `:::solution`.')
    else if (run !== undefined && !isInSolution) {
      const remedy =
        'Mark it `ts starter`, `ts solution` or `ts check`; or move it above the exercise; or add `//| eval: false` to show it only.'
      refuse(node, 'This cell is inside an exercise but has no role in it.', remedy)
    }
  }
}

function lintChoices(quiz: Block, reporter: Reporter): void {
  const refuse = (node: Node, message: string, remedy: string) => addError(reporter, 'quiz', node, message, remedy)
  const [list, second] = quiz.children.filter(isChoices)
  if (!list) return
  const choices = list.children
  if (!choices.some(({ checked }) => checked))
    refuse(quiz, 'This quiz has no right answer.', 'Mark at least one choice with `- [x]`.')
  else if (choices.length < 2) refuse(quiz, 'This quiz has only one choice.', 'Add another, as `- [ ] A wrong answer`.')
  const addBox = 'Start it with `[ ]`, or with `[x]` if it is right, then a space and its text.'
  for (const item of choices) if (typeof item.checked !== 'boolean') refuse(item, 'This choice has no box.', addBox)
  if (second) {
    const remedy = 'Start every choice with the same sign, and give each question its own `:::quiz`.'
    refuse(second, 'This quiz has a second list of choices.', remedy)
  }
}

const twoColons = new Map([
  ['figure', 'A figure is placed with two colons: `::figure[name]`.'],
  ['input', 'A control is placed with two colons: `::input[key]`.'],
])

/** Refuses an unknown name, and attributes, on a block that no plugin has claimed. */
export function refuseUnknownBlock(node: Block, reporter: Reporter): void {
  const { name } = node
  if (isClaimed(node)) return
  if (!blockNames.includes(name)) {
    const meant = nearMiss(name.toLowerCase(), blockNames)
    const remedy = meant
      ? `Did you mean \`:::${meant}\`?`
      : (twoColons.get(name) ?? `The blocks are ${listed(blockNames)}.`)
    addError(reporter, 'block', node, `\`:::${name}\` is not a kind of block.`, remedy)
  } else if (Object.keys(node.attributes ?? {}).some((key) => key !== 'id' || name !== 'solution')) {
    const remedy = 'Remove the braces. Only a block that a plugin claims, by setting `data.hName`, takes attributes.'
    addError(reporter, 'block', node, `\`:::${name}\` takes no attributes.`, remedy)
  }
}

export function refuseLeaf(node: Pick<LeafDirective, 'name' | 'position'>, reporter: Reporter): void {
  const meant = nearMiss(node.name, [...twoColons.keys()])
  const remedy = meant
    ? `Did you mean \`::${meant}\`?`
    : `Only \`::figure[name]\` and \`::input[key]\` have two colons, unless a plugin claims the name. A block has three: \`:::${node.name}\`.`
  addError(reporter, 'block', node, `\`::${node.name}\` is not known.`, remedy)
}

export function refuseInputLine(node: Pick<Node, 'position'>, reporter: Reporter): void {
  const remedy = 'Write `::input[key]` alone on its line. Its label and range go in the call of `input`.'
  addError(reporter, 'input-line', node, '`::input` takes the key of an input in brackets, and nothing else.', remedy)
}
