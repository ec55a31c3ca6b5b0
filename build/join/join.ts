import type { RootContent } from 'mdast'
import type { Recording } from '../executor/recording.ts'
import { fenceInfo } from '../lesson/fence-info.ts'
import type { Lesson } from '../lesson/lesson.ts'
import type { Reading } from '../lesson/reading.ts'
import { uncitedWarnings, type Visible, visibleAmong, withResults } from './cells.ts'
import { Figures } from './figures.ts'
import { valuesOf } from './fill.ts'
import { claimIds, Ids } from './ids.ts'
import type { Feature, Joined, JoinedCell, PageOutput } from './joined.ts'
import { type IsFile, Links } from './links.ts'
import { isFormula, pageNodes } from './page-nodes.ts'
import { isPractice, practiceIds } from './practice.ts'
import { coveredCells } from './predictions.ts'
import { Quotes } from './quotes.ts'
import type { NumberedFigure } from './results.ts'
import { strayBraces } from './stray-braces.ts'
import { summarise } from './summary.ts'

/** Gives a lesson its results. It reads no file and changes no argument. The recording may lack cells. */
export async function joinLesson(lesson: Lesson, recording: Recording, isFile?: IsFile): Promise<Joined> {
  const { nodes: listed, definitions, footnotes, uncitedCells } = pageNodes(lesson)
  const cells = withResults(lesson, recording)
  const values = valuesOf(recording)
  const reading: Reading = {
    file: lesson.file,
    source: lesson.source,
    diagnostics: uncitedWarnings(cells, uncitedCells),
  }
  const visible = visibleAmong(listed, cells, recording)
  const { nodes } = visible

  // Of two that want one id, the first to claim it keeps it: headings and cells, then figures, then practice.
  const anchors = new Ids()
  const ids = claimIds(visible, lesson.title, anchors, reading)
  const quotes = new Quotes(lesson, cells, values, reading)
  const figures = new Figures(cells, anchors, quotes, reading)
  fillIn(visible, cells, quotes, figures)
  const covers = coveredCells(listed, cells, reading)
  for (const [index, cell] of cells.entries()) cell.coveredBy = covers.get(index)
  for (const [block, id] of practiceIds(nodes.filter(isPractice), covers, lesson, anchors)) ids.set(block, id)

  const links = new Links(lesson, isFile)
  const urls = links.resolveAll(nodes, { definitions, ids })
  const resolved = { lesson, recording, cells, values, quotes: quotes.byNode, figures: figures.onPage, ids }
  return {
    ...resolved,
    urls,
    definitions,
    footnotes,
    formats: [...quotes.formats.values()],
    anchorLinks: links.anchors,
    assets: links.assets,
    features: featuresOf(nodes),
    codeLanguages: languagesOf(nodes),
    summary: await summarise({ ...resolved, nodes }, anchors.all(), links.pages),
    diagnostics: [...reading.diagnostics, ...(await strayBraces(nodes, resolved))],
  }
}

/** Resolves the placeholders, and gives each cell and `::figure` the results that it shows. */
function fillIn({ nodes, results }: Visible, cells: JoinedCell[], quotes: Quotes, figures: Figures): void {
  for (const node of nodes) {
    if (node.type === 'placeholder') quotes.add(node)
    else if (isFormula(node)) {
      for (const part of node.parts ?? []) if (typeof part !== 'string') quotes.addInTex(part)
    } else if (node.type === 'figurePlace') {
      const [figure] = results.get(node)?.outputs ?? []
      if (figure?.kind === 'figure') figures.add(figure, node)
      else figures.refusePlace(node)
    } else if (node.type === 'cell') {
      const cell = cells[node.index] as JoinedCell
      const shown = results.get(node)
      const filled = (output: PageOutput | NumberedFigure): PageOutput => {
        if (output.kind === 'figure') return figures.add(output)
        return output.kind === 'table' ? { ...output, filledCaption: quotes.addCaption(output.caption, cell) } : output
      }
      cell.shown = shown && { values: shown.values, outputs: shown.outputs.map(filled) }
    }
  }
  // A reference may come before its figure.
  for (const node of nodes) if (node.type === 'figureReference') figures.checkReference(node)
}

function featuresOf(nodes: RootContent[]): Feature[] {
  const practice = new Set(nodes.filter(isPractice).map(({ name }) => name))
  return nodes.some(isFormula) ? ['math', ...practice] : [...practice]
}

function languagesOf(nodes: RootContent[]): string[] {
  const fences = nodes.filter((node) => node.type === 'code' || node.type === 'cell')
  return [...new Set(fences.map((node) => (node.type === 'cell' ? 'ts' : fenceInfo(node).language)))]
}
