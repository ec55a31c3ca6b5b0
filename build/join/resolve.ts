import type { FigurePlace, Placeholder } from '../lesson/nodes.ts'
import { cellPhrase } from '../lesson/placeholders.ts'
import { addError, type Reporter } from '../lesson/reporter.ts'
import type { Visible } from './cells.ts'
import { valueText } from './fill.ts'
import type { Ids } from './ids.ts'
import type { Caption, Joined, JoinedCell, PageFigure, PageOutput, Quote } from './joined.ts'
import { captionText, mostQuoted, placeholdersIn, reportTooMuchQuoted } from './quotes.ts'
import type { NumberedFigure } from './results.ts'
import { reportMisspeltInTex, unknownKeyReporter } from './unknown-keys.ts'

/** Resolves the placeholders of the prose and of captions, gives figures their ids, and sets each cell's `shown`. */
export function resolve(
  given: Pick<Joined, 'lesson' | 'nodes' | 'cells' | 'values'>,
  results: Visible['results'],
  ids: Ids,
  reporter: Reporter,
): Pick<Joined, 'quotes' | 'formats' | 'figures'> {
  const { lesson, nodes, cells, values } = given
  const quotes: Joined['quotes'] = new Map()
  const figures: Joined['figures'] = new Map()
  const formats = new Map<string, Joined['formats'][number]>()
  const byRun = cells.filter(({ run }) => run !== undefined)
  const cellIds = new Map(cells.flatMap(({ result, id }) => (result?.values ?? []).map(({ key }) => [key, id])))
  const reportUnknown = unknownKeyReporter(lesson, values, reporter)
  let quotedLength = 0

  function textOf(placeholder: Placeholder): string {
    const { key, spec } = placeholder
    if (quotedLength > mostQuoted) return ''
    const text = valueText(placeholder, values, ({ message, remedy }) =>
      addError(reporter, 'bad-format', placeholder, message, remedy),
    )
    if (text === undefined) return placeholder.value
    if (spec && spec !== values.get(key)?.spec) formats.set(`${key}:${spec}`, { key, spec, text })
    quotedLength += text.length
    if (quotedLength <= mostQuoted) return text
    reportTooMuchQuoted(placeholder, reporter)
    return ''
  }

  function quote(placeholder: Placeholder): Quote {
    const { key, spec, within } = placeholder
    if (!values.has(key)) reportUnknown(placeholder)
    return { key, spec, within, text: textOf(placeholder), cellId: within ? undefined : cellIds.get(key) }
  }

  function caption(text: string | undefined, cell: JoinedCell): Caption | undefined {
    if (!text) return undefined
    return cellPhrase(text, lesson, cell).map((part) => (part.type === 'text' ? part.value : quote(part)))
  }

  function addFigure(figure: NumberedFigure, place?: FigurePlace): PageFigure {
    const cell = byRun[figure.run] as JoinedCell
    for (const [, inner = ''] of figure.svg.matchAll(/ id="([^"]*)"/g)) ids.claim(inner)
    const id = ids.claim(`fig-${figure.name.replace(/^fig-/, '')}`)
    const filledCaption = caption(figure.caption, cell)
    const label = captionText(caption(figure.alt, cell) ?? filledCaption ?? []) || undefined
    const added = { ...figure, id, filledCaption, label, cell, place }
    figures.set(figure.name, added)
    return added
  }

  for (const node of nodes) {
    for (const placeholder of placeholdersIn(node)) {
      if (placeholder === node || values.has(placeholder.key)) quotes.set(placeholder, quote(placeholder))
      else reportMisspeltInTex(placeholder, values, reporter)
    }
    const shown = results.get(node)
    if (node.type === 'figurePlace' && shown) addFigure(shown.outputs[0] as NumberedFigure, node)
    else if (node.type === 'cell' && shown) {
      const cell = cells[node.index] as JoinedCell
      const outputs = shown.outputs.map((output): PageOutput => {
        if (output.kind === 'figure') return addFigure(output)
        return output.kind === 'table' ? { ...output, filledCaption: caption(output.caption, cell) } : output
      })
      cell.shown = { ...shown, outputs }
    }
  }
  return { quotes, figures, formats: [...formats.values()] }
}
