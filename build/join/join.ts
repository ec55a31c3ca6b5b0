import type { Heading, RootContent } from 'mdast'
import type { Recording } from '../executor/recording.ts'
import { showsCode, showsOutput } from '../lesson/cell-options.ts'
import { fenceInfo } from '../lesson/fence-info.ts'
import type { Cell, Lesson } from '../lesson/lesson.ts'
import { type Block, type CellNode, type FigurePlace, walk } from '../lesson/nodes.ts'
import type { Reading } from '../lesson/reading.ts'
import { warning } from '../shared/diagnostic.ts'
import { Figures } from './figures.ts'
import { valuesOf } from './fill.ts'
import { claimIds, Ids } from './ids.ts'
import type { Feature, Joined, JoinedCell, PageOutput } from './joined.ts'
import { type IsFile, Links } from './links.ts'
import { isFormula, isSlot, pageNodes } from './page-nodes.ts'
import { isPractice, practiceIds } from './practice.ts'
import { coveredCells } from './predictions.ts'
import { Quotes } from './quotes.ts'
import { resultOf, type Shown, type Slot, shownIn } from './results.ts'
import { strayBraces } from './stray-braces.ts'
import { summarise } from './summary.ts'

/** Gives a lesson its results. It reads no file and changes no argument. The recording may lack cells. */
export async function joinLesson(lesson: Lesson, recording: Recording, isFile?: IsFile): Promise<Joined> {
  const reading: Reading = { file: lesson.file, source: lesson.source, diagnostics: [] }
  const cells = withResults(lesson, recording)
  const values = valuesOf(recording)
  const { nodes: listed, definitions, footnotes, uncitedCells } = pageNodes(lesson)
  const shown: Map<RootContent, Shown | undefined> = shownIn(listed.filter(isSlot), recording, (node) =>
    slotOf(node, cells),
  )
  const { nodes, shownCells } = withoutHiddenCells(listed, cells, shown)
  for (const index of uncitedCells) warnOfUncited(cells[index] as Cell, reading)

  const anchors = new Ids()
  const headingIds = claimIds(nodes, shownCells, lesson.title, anchors, reading)
  const quotes = new Quotes(lesson, cells, values, reading)
  const figures = new Figures(cells, anchors, quotes, reading)
  for (const node of nodes) fillIn(node, shown.get(node), { cells, quotes, figures })
  for (const node of nodes) {
    if (node.type === 'figurePlace') figures.checkPlace(node)
    else if (node.type === 'figureReference') figures.checkReference(node)
  }

  const covers = coveredCells(listed, cells, reading)
  for (const [index, cell] of cells.entries()) cell.coveredBy = covers.get(index)
  const practice = nodes.filter(isPractice)
  const ids = new Map<Heading | Block, string>([...headingIds, ...practiceIds(practice, covers, lesson, anchors)])
  const links = new Links(lesson, isFile)
  const urls = links.resolveAll(nodes, { definitions, ids })

  const resolved = { lesson, quotes: quotes.byNode, figures: figures.onPage, ids }
  const features = new Set<Feature>(nodes.some(isFormula) ? ['math'] : [])
  for (const { name } of practice) features.add(name)
  const languages = nodes.filter((node) => node.type === 'code').map((node) => fenceInfo(node).language)
  return {
    ...resolved,
    ...{ recording, cells, values, urls, definitions, footnotes },
    formats: [...quotes.formats.values()],
    anchorLinks: links.anchors,
    assets: links.assets,
    features: [...features],
    codeLanguages: [...new Set(shownCells.length > 0 ? [...languages, 'ts'] : languages)],
    summary: await summarise({ ...resolved, nodes }, anchors.all(), links.pages),
    diagnostics: [...reading.diagnostics, ...(await strayBraces(nodes, { lesson, recording, values }))],
  }
}

export function withResults({ cells }: Lesson, recording: Recording): JoinedCell[] {
  return cells.map((cell) => ({ ...cell, result: resultOf(cell, recording) }))
}

function slotOf(node: CellNode | FigurePlace, cells: Cell[]): Slot {
  if (node.type === 'figurePlace') return node
  const cell = cells[node.index] as Cell
  return { run: cell.run, showsOutput: showsOutput(cell) }
}

/** A cell that shows neither code nor results leaves no trace, not even its caption. */
function withoutHiddenCells(
  nodes: RootContent[],
  cells: JoinedCell[],
  shown: Map<RootContent, Shown | undefined>,
): { nodes: RootContent[]; shownCells: JoinedCell[] } {
  const hidden = new Set<RootContent>()
  const onPage = new Set<JoinedCell>()
  for (const [node, results] of shown) {
    if (node.type !== 'cell') continue
    const cell = cells[node.index] as JoinedCell
    const isShown = showsCode(cell) || results?.outputs.length || results?.values.length
    if (isShown && cell.exercise?.role !== 'check') onPage.add(cell)
    else walk(node, (each) => hidden.add(each))
  }
  return { nodes: nodes.filter((node) => !hidden.has(node)), shownCells: cells.filter((cell) => onPage.has(cell)) }
}

function warnOfUncited({ options, fence }: Cell, { diagnostics }: Reading): void {
  if (!options.include) return
  const message = 'This cell is not shown, since nothing refers to the footnote that holds it.'
  diagnostics.push(warning('uncited-footnote', fence, message, 'Refer to the footnote, or move the cell out of it.'))
}

/** Resolves a node's placeholders, and gives a cell or a `::figure` the results that it shows. */
function fillIn(
  node: RootContent,
  shown: Shown | undefined,
  { cells, quotes, figures }: { cells: JoinedCell[]; quotes: Quotes; figures: Figures },
): void {
  if (node.type === 'placeholder') quotes.add(node)
  else if (isFormula(node)) {
    for (const part of node.parts ?? []) if (typeof part !== 'string') quotes.addInTex(part)
  } else if (node.type === 'figurePlace') {
    for (const output of shown?.outputs ?? []) if (output.kind === 'figure') figures.add(output, node)
  } else if (node.type === 'cell' && shown) {
    const cell = cells[node.index] as JoinedCell
    const outputs = shown.outputs.map((output): PageOutput => {
      if (output.kind === 'figure') return figures.add(output)
      return output.kind === 'table' ? { ...output, filledCaption: quotes.addCaption(output.caption, cell) } : output
    })
    cell.shown = { outputs, values: shown.values }
  }
}
