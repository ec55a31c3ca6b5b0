import type { Cell, Lesson } from '../lesson/lesson.ts'
import type { FigureReference } from '../lesson/nodes.ts'
import { placeOfCall } from '../lesson/places.ts'
import { addError, type Reporter } from '../lesson/reporter.ts'
import { type Diagnostic, warning } from '../shared/diagnostic.ts'
import type { Joined } from './joined.ts'
import { suggester } from './suggester.ts'

/** In Quarto the prefix `fig-` is part of the name. */
export function referredTo<Figure>({ name }: FigureReference, figures: Map<string, Figure>): Figure | undefined {
  return figures.get(name) ?? figures.get(`fig-${name}`)
}

/** Checks each `::figure` and `@fig-`, and that each figure on the page has a label. */
export function checkFigures(joined: Pick<Joined, 'lesson' | 'nodes' | 'cells' | 'figures'>, reporter: Reporter): void {
  const { lesson, nodes, cells, figures } = joined
  const outputs = cells.flatMap(({ result }) => result?.outputs ?? [])
  const drawn = new Map(outputs.filter((output) => output.kind === 'figure').map((figure) => [figure.name, figure]))
  const suggest = suggester(drawn)

  for (const node of nodes.filter((each) => each.type === 'figurePlace' || each.type === 'figureReference')) {
    const name = (node.type === 'figurePlace' ? drawn.get(node.name) : referredTo(node, drawn))?.name
    const figure = figures.get(name ?? '')
    if (!name) {
      const meant = suggest(node.name)
      const remedy = meant ? `Did you mean \`${meant}\`?` : `Draw it in a cell with \`figure('${node.name}', …)\`.`
      addError(reporter, 'unknown-figure', node, `No cell draws a figure named \`${node.name}\`.`, remedy)
    } else if (!figure) {
      const message = `The figure \`${node.name}\` is not on the page, since its cell's output is hidden.`
      addError(reporter, 'figure-reference', node, message, `Place it with a line \`::figure[${name}]\`.`)
    } else if (node.type === 'figurePlace' && figure.place !== node) {
      const message = `The figure \`${name}\` is already placed, on line ${figure.place?.position?.start.line}.`
      addError(reporter, 'figure-placed-twice', node, message, `Refer to it with \`@fig-${name}\` instead.`)
    } else if (node.type === 'figureReference' && !figure.number) {
      const message = `The figure \`${node.name}\` has no caption, so it has no number.`
      addError(reporter, 'figure-reference', node, message, `Give it one: \`figure('${name}', …, { caption: '…' })\`.`)
    }
  }
  for (const { name, label, cell } of figures.values())
    if (!label) reporter.diagnostics.push(noLabel(name, cell, lesson))
}

function noLabel(name: string, cell: Cell, lesson: Lesson): Diagnostic {
  const place = placeOfCall(lesson, cell, 'figure', name)
  const message = `The figure \`${name}\` has neither alt text nor a caption, so a screen reader cannot describe it.`
  return warning('missing-alt', place, message, `Say what it shows: \`figure('${name}', …, { alt: '…' })\`.`)
}
