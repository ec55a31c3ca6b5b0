import type { RootContent } from 'mdast'
import { isTheorem, kindOfLabel, type NumberedKind, outputLabel } from '../lesson/labels.ts'
import { isClaimed } from '../lesson/nodes.ts'
import { placeOf, placeOfCall } from '../lesson/places.ts'
import { addError, type Reporter } from '../lesson/reporter.ts'
import { error, type Place } from '../shared/diagnostic.ts'
import type { Ids } from './ids.ts'
import type { Joined, JoinedCell, Numbered, PageOutput } from './joined.ts'
import { chapterMark } from './marks.ts'

type Given = Pick<Joined, 'lesson' | 'nodes' | 'cells' | 'figures' | 'ids'>

/** Numbers the page's theorems, exercises, figures and tables in order. Equations wait until their TeX has been read. */
export function numberPage(given: Given, ids: Ids, reporter: Reporter): Joined['numbered'] {
  const { lesson, nodes, cells, figures } = given
  const numbered: Joined['numbered'] = new Map()
  const counts = new Map<NumberedKind, number>()
  const labelled = new Map<string, () => Place>()

  function add(thing: RootContent | PageOutput, entry: Omit<Numbered, 'number'>, place: () => Place): void {
    const { kind, label } = entry
    const count = (counts.get(kind) ?? 0) + 1
    counts.set(kind, count)
    numbered.set(thing, { ...entry, number: chapterMark + count })
    const first = label ? labelled.get(label) : undefined
    if (first) {
      const message = `The label \`${label}\` is already used, on line ${first().line}.`
      reporter.diagnostics.push(
        error('label', place(), message, 'Give each its own, so that references reach the right one.'),
      )
    } else if (label) labelled.set(label, place)
  }

  function addOutput(output: PageOutput | undefined, cell: JoinedCell): void {
    if (!output || !('name' in output) || !output.name || (output.kind === 'figure' && !output.caption)) return
    const { kind, name } = output
    const label = outputLabel(kind, name)
    const id = kind === 'figure' ? output.id : ids.claim(label)
    add(output, { kind, label, id }, () => placeOfCall(lesson, cell, kind, name))
  }

  for (const node of nodes) {
    const kind = kindOf(node)
    const label = node.data?.attributes?.id
    if (kind) add(node, { kind, label, id: label && ids.claim(label) }, () => placeOf(lesson, node))
    else if (node.type === 'containerDirective' && label) given.ids.set(node, ids.claim(label))
    else if (node.type === 'cell') {
      const cell = cells[node.index] as JoinedCell
      for (const output of cell.shown?.outputs ?? []) addOutput(output, cell)
    } else if (node.type === 'figurePlace') {
      const figure = figures.get(node.name)
      if (figure?.place === node) addOutput(figure, figure.cell)
    } else if (label && (node.type === 'image' || node.type === 'imageReference')) {
      given.ids.set(node, ids.claim(label))
      if (!kindOfLabel(label)) continue
      const remedy = 'Start its label with `fig-`, and leave a blank line above and below it.'
      addError(reporter, 'label', node, 'A picture is numbered only as a figure, alone in its paragraph.', remedy)
    }
  }
  return numbered
}

function kindOf(node: RootContent): NumberedKind | undefined {
  if (node.type === 'captioned') return node.data?.attributes?.id ? node.kind : undefined
  if (node.type !== 'containerDirective' || isClaimed(node)) return undefined
  return isTheorem(node.name) || node.name === 'exercise' ? node.name : undefined
}
