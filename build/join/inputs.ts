// Only a lesson that has an input, or a line `::input`, loads this.
import type { RootContent } from 'mdast'
import { type InputPlace, isContainer, walk } from '../lesson/nodes.ts'
import { placeOf, placeOfCall } from '../lesson/places.ts'
import { addError, type Reporter } from '../lesson/reporter.ts'
import type { Code } from '../shared/codes.ts'
import { error } from '../shared/diagnostic.ts'
import type { Ids } from './ids.ts'
import type { Joined, PageInput } from './joined.ts'
import { suggester } from './suggester.ts'
import { unrunCalls } from './unrun-calls.ts'

type Given = Pick<Joined, 'lesson' | 'nodes' | 'cells' | 'values'>

/** Finds where each input's control stands, and checks that it stands on the page exactly once. */
export function placeInputs(given: Given, ids: Ids, reporter: Reporter): Joined['inputs'] {
  const { lesson, nodes, cells } = given
  const places = nodes.filter((node) => node.type === 'inputPlace')
  const inputs: Joined['inputs'] = new Map()
  for (const cell of cells) {
    for (const { control, ...value } of cell.result?.values ?? []) {
      if (!control) continue
      const { key } = value
      const place = places.find((each) => each.key === key)
      inputs.set(key, { ...value, control, id: ids.claim(`input-${key}`), cell, place })
    }
  }
  checkCalls([...inputs.values()], lesson, reporter)
  checkPlaces(places, inputs, given, reporter)
  return inputs
}

function checkCalls(inputs: PageInput[], lesson: Given['lesson'], reporter: Reporter): void {
  function refuse({ key, cell }: PageInput, code: Code, message: string, remedy: string): void {
    reporter.diagnostics.push(error(code, placeOfCall(lesson, cell, 'input', key), message, remedy))
  }
  const [first] = inputs
  if (first && !lesson.settings.interactive) {
    const remedy = 'Add `interactive: true` to the front matter. That publishes all of the lesson’s cells and data.'
    refuse(first, 'not-interactive', `The input \`${first.key}\` needs an interactive lesson.`, remedy)
  }
  for (const input of inputs.filter(({ place, cell }) => !place && !cell.id)) {
    const message = `The input \`${input.key}\` has no control on the page, since its cell is hidden.`
    refuse(input, 'input-place', message, `Place it with a line \`::input[${input.key}]\`.`)
  }
}

function checkPlaces(places: InputPlace[], inputs: Joined['inputs'], given: Given, reporter: Reporter): void {
  const suggest = suggester(inputs)
  const inOneLanguage = new Set<RootContent>()
  for (const node of given.nodes)
    if (isContainer(node) && (node.data?.translation || node.data?.translated))
      walk(node, (each) => inOneLanguage.add(each))

  for (const node of places) {
    const { key } = node
    const first = inputs.get(key)?.place
    if (!first && given.values.has(key)) {
      const remedy = `Make it with \`input('${key}', …)\` instead of \`record\`, or show its value with \`{{${key}}}\`.`
      addError(reporter, 'unknown-input', node, `\`${key}\` is a recorded value, and not an input.`, remedy)
    } else if (!first) {
      const meant = suggest(key)
      const usual = meant ? `Did you mean \`::input[${meant}]\`?` : `Make it in a cell with \`input('${key}', …)\`.`
      const { remedy = usual, notes } = unrunCalls(given.lesson).get(key) ?? {}
      const message = `No cell makes an input \`${key}\`.`
      reporter.diagnostics.push(error('unknown-input', placeOf(reporter, node), message, remedy, notes))
    } else if (first !== node) {
      const message = `The input \`${key}\` is already placed, on line ${first.position?.start.line}.`
      addError(reporter, 'input-place', node, message, `It has one control. Show its value again with \`{{${key}}}\`.`)
    } else if (inOneLanguage.has(node)) {
      const message = `The control of \`${key}\` would be shown in only one language.`
      const remedy = 'Move it below the text and its translations, without indenting it.'
      addError(reporter, 'input-place', node, message, remedy)
    }
  }
}
