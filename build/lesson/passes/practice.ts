import type { List, RootContent } from 'mdast'
import type { Cell } from '../lesson.ts'
import type { Block } from '../nodes.ts'
import { addError, type Reading } from '../reading.ts'
import { roles } from './cells.ts'

/** A quiz's choices are its first list with check boxes. */
export function isChoices(node: RootContent): node is List {
  return node.type === 'list' && node.children.some((item) => typeof item.checked === 'boolean')
}

export function checkQuiz(quiz: Block, reading: Reading): void {
  const [choices, second] = quiz.children.filter(isChoices)
  if (!choices) {
    addError(
      reading,
      'quiz',
      quiz,
      'This quiz has no choices.',
      'List them as `- [ ] A wrong answer` and `- [x] The right answer`.',
    )
    return
  }
  if (!choices.children.some((item) => item.checked)) {
    addError(reading, 'quiz', quiz, 'This quiz has no right answer.', 'Mark at least one choice with `- [x]`.')
  } else if (choices.children.length < 2) {
    addError(reading, 'quiz', quiz, 'This quiz has only one choice.', 'Add another, as `- [ ] A wrong answer`.')
  }
  for (const item of choices.children.filter(({ checked }) => typeof checked !== 'boolean')) {
    addError(
      reading,
      'quiz',
      item,
      'This choice has no box.',
      'Start it with `[ ]`, or with `[x]` if it is right, then a space and its text.',
    )
  }
  if (second) {
    const remedy = 'Start every choice with the same sign, and give each question its own `:::quiz`.'
    addError(reading, 'quiz', second, 'This quiz has a second list of choices.', remedy)
  }
}

/** `cells` are those inside the exercise. */
export function checkExercise(exercise: Block, cells: Cell[], interactive: boolean, reading: Reading): void {
  if (!interactive) {
    addError(
      reading,
      'exercise',
      exercise,
      'An exercise needs an interactive lesson.',
      'Add `interactive: true` to the front matter. That publishes all of the lesson’s cells and data.',
    )
  }
  for (const role of roles) {
    const count = cells.filter((cell) => cell.exercise?.role === role).length
    if (count === 0)
      addError(reading, 'exercise', exercise, `This exercise has no ${role}.`, `Add a fence \`ts ${role}\` inside it.`)
    if (count > 1)
      addError(reading, 'exercise', exercise, `This exercise has ${count} \`${role}\` fences.`, 'Join them into one.')
  }
}
