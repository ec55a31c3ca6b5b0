import { outputLabel } from '../lesson/labels.ts'
import type { Cell, Lesson } from '../lesson/lesson.ts'
import { placeOfCall } from '../lesson/places.ts'
import { addError, type Reporter } from '../lesson/reporter.ts'
import { type Diagnostic, warning } from '../shared/diagnostic.ts'
import type { Joined } from './joined.ts'
import { suggester } from './suggester.ts'

/** Checks each `::figure`, each reference to a figure of this lesson, and that each figure on the page has a label. */
export function checkFigures(
  joined: Pick<Joined, 'lesson' | 'nodes' | 'cells' | 'figures' | 'numbered'>,
  reporter: Reporter,
): void {
  const { lesson, nodes, cells, figures, numbered } = joined
  const outputs = cells.flatMap(({ result }) => result?.outputs ?? [])
  const drawn = new Set(outputs.flatMap((output) => (output.kind === 'figure' ? output.name : [])))
  const suggest = suggester(drawn)

  for (const node of nodes.filter((each) => each.type === 'figurePlace')) {
    const { name } = node
    const first = figures.get(name)?.place
    if (!drawn.has(name)) {
      const meant = suggest(name)
      const remedy = meant ? `Did you mean \`${meant}\`?` : `Draw it in a cell with \`figure('${name}', …)\`.`
      addError(reporter, 'unknown-figure', node, `No cell draws a figure named \`${name}\`.`, remedy)
    } else if (first !== node) {
      const message = `The figure \`${name}\` is already placed, on line ${first?.position?.start.line}.`
      addError(reporter, 'figure-placed-twice', node, message, `Refer to it with \`@fig-${name}\` instead.`)
    }
  }

  // Left to the link stage, these might find another lesson's figure or table of the same name.
  const unnumbered = new Map(
    outputs.flatMap((output) =>
      'name' in output && output.name ? [[outputLabel(output.kind, output.name), output]] : [],
    ),
  )
  for (const { label = '' } of numbered.values()) unnumbered.delete(label)
  for (const node of nodes.filter((each) => each.type === 'reference')) {
    for (const { kind, name = '' } of node.labels.flatMap((label) => unnumbered.get(label) ?? [])) {
      const [cause, remedy] =
        kind === 'figure' && figures.has(name)
          ? ['has no caption, so it has no number', `Give it one: \`figure('${name}', …, { caption: '…' })\`.`]
          : ["is not on the page, since its cell's output is hidden", showOutput[kind](name)]
      addError(reporter, 'figure-reference', node, `The ${kind} \`${name}\` ${cause}.`, remedy)
    }
  }
  for (const { name, label, cell } of figures.values())
    if (!label) reporter.diagnostics.push(noLabel(name, cell, lesson))
}

const showOutput = {
  figure: (name: string) => `Place it with a line \`::figure[${name}]\`.`,
  table: () => 'To hide only the code, use `//| echo: false`.',
}

function noLabel(name: string, cell: Cell, lesson: Lesson): Diagnostic {
  const place = placeOfCall(lesson, cell, 'figure', name)
  const message = `The figure \`${name}\` has neither alt text nor a caption, so a screen reader cannot describe it.`
  return warning('missing-alt', place, message, `Say what it shows: \`figure('${name}', …, { alt: '…' })\`.`)
}
