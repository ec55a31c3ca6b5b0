import type { FigurePlace } from '../lesson/nodes.ts'
import { cellPhrase } from '../lesson/placeholders.ts'
import type { Reporter } from '../lesson/reporter.ts'
import { hasPath } from '../shared/placeholder.ts'
import type { Visible } from './cells.ts'
import type { Ids } from './ids.ts'
import type { Joined, JoinedCell, PageFigure, PageOutput } from './joined.ts'
import { localOutput, localValues } from './local-results.ts'
import type { Quoter } from './quoter.ts'
import { placeholdersIn } from './quotes.ts'
import type { DrawnFigure } from './results.ts'
import { reportMisspeltInTex } from './unknown-keys.ts'

/** Resolves the placeholders of the page's nodes and of alt texts, gives figures their ids, and sets each cell's `shown`. */
export function resolve(
  given: Pick<Joined, 'lesson' | 'nodes' | 'cells' | 'values'>,
  results: Visible['results'],
  ids: Ids,
  quoter: Quoter,
  reporter: Reporter,
): Pick<Joined, 'quotes' | 'quoted' | 'formats' | 'figures'> {
  const { lesson, nodes, cells, values } = given
  const quotes: Joined['quotes'] = new Map()
  const figures: Joined['figures'] = new Map()
  const byRun = cells.filter(({ run }) => run !== undefined)

  function filled(alt: string, cell: JoinedCell): string {
    return cellPhrase(alt, lesson, cell)
      .map((part) => (part.type === 'text' ? part.value : quoter.quote(part).text))
      .join('')
  }

  function addFigure(figure: DrawnFigure, place?: FigurePlace): PageFigure {
    const cell = byRun[figure.run] as JoinedCell
    for (const [, inner = ''] of figure.svg.matchAll(/ id="([^"]*)"/g)) ids.claim(inner)
    const id = ids.claim(`fig-${figure.name.replace(/^fig-/, '')}`)
    const label = (figure.alt && filled(figure.alt, cell)) || undefined
    const added = { ...figure, id, label, cell, place }
    figures.set(figure.name, added)
    return added
  }

  for (const node of nodes) {
    for (const placeholder of placeholdersIn(node)) {
      const isMeant = placeholder === node || hasPath(placeholder.key) || values.has(placeholder.key)
      if (isMeant) quotes.set(placeholder, quoter.quote(placeholder))
      else reportMisspeltInTex(placeholder, values, reporter)
    }
    const shown = results.get(node)
    if (node.type === 'figurePlace' && shown)
      addFigure(localOutput(shown.outputs[0] as DrawnFigure, quoter.marksAt(node)), node)
    else if (node.type === 'cell' && shown) {
      const cell = cells[node.index] as JoinedCell
      const marks = quoter.marksAt(node)
      const outputs = shown.outputs.map(
        (output): PageOutput =>
          output.kind === 'figure' ? addFigure(localOutput(output, marks)) : localOutput(output, marks),
      )
      cell.shown = { outputs, values: localValues(shown.values, marks) }
    }
  }
  return { quotes, figures, quoted: quoter.quoted, formats: [...quoter.formats.values()] }
}
