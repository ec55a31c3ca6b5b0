import { slug } from 'github-slugger'
import type { Definition, FootnoteDefinition, Heading, RootContent } from 'mdast'
import type { Recording } from '../executor/recording.ts'
import { showsCode, showsOutput } from '../lesson/cell-options.ts'
import { fenceInfo } from '../lesson/fence-info.ts'
import type { Lesson } from '../lesson/lesson.ts'
import { type Block, type CellNode, type FigurePlace, walk } from '../lesson/nodes.ts'
import { typedText } from '../lesson/passes/title.ts'
import { placeOf } from '../lesson/places.ts'
import type { Reading } from '../lesson/reading.ts'
import { warning } from '../shared/diagnostic.ts'
import { coveredCells, type Prediction } from './covers.ts'
import { footnotesHeading } from './footnotes.ts'
import { Ids } from './ids.ts'

/** What must be known of the whole page before any of it is written, since prose may refer to what comes later. */
export interface Survey {
  ids: Ids
  headingIds: Map<Heading, string>
  /** By position in `Lesson.cells`; only the cells that are on the page. */
  cellIds: Map<number, string>
  /** The prediction that covers a cell's output, by the cell's position. */
  covers: Map<number, Block>
  /** Where figures may stand, in the order of the page. */
  stands: (CellNode | FigurePlace)[]
  /** Of links and of footnotes. */
  definitions: (Definition | FootnoteDefinition)[]
  /** Those of them that the page uses. */
  used: Set<RootContent>
  codeLanguages: Set<string>
  hasMath: boolean
}

export function survey(lesson: Lesson, recording: Recording, reading: Reading): Survey {
  const ids = new Ids()
  const found = {
    stands: [] as Survey['stands'],
    definitions: [] as Survey['definitions'],
    codeLanguages: new Set<string>(),
    hasMath: false,
  }
  const headings: Heading[] = []
  const predictions: Prediction[] = []
  const footnotes = new Map<string, FootnoteDefinition>()
  const cited = new Set<string>()
  const linked = new Set<string>()
  const visit = (node: RootContent): void => {
    if (node.type === 'heading') headings.push(node)
    else if (node.type === 'cell' || node.type === 'figurePlace') found.stands.push(node)
    else if (node.type === 'definition') found.definitions.push(node)
    else if (node.type === 'footnoteReference') cited.add(node.identifier)
    else if (node.type === 'linkReference' || node.type === 'imageReference') linked.add(node.identifier)
    else if (node.type === 'code') found.codeLanguages.add(fenceInfo(node).language)
    else if (node.type === 'math' || node.type === 'inlineMath') found.hasMath = true
    else if (node.type === 'containerDirective' && node.name === 'predict')
      predictions.push({ block: node, standsAbove: found.stands.length })
    else if (node.type === 'rawHtml') for (const id of node.ids) claimOwn(id, node)
  }
  const claimOwn = (id: string, node: RootContent): string => {
    const remedy = 'Give each element its own id, so that links reach the right one.'
    if (ids.has(id))
      reading.diagnostics.push(
        warning('duplicate-id', placeOf(lesson, node), `The id \`${id}\` is used twice.`, remedy),
      )
    return ids.claim(id)
  }
  const visitOutsideFootnotes = (node: RootContent): boolean => {
    if (node.type !== 'footnoteDefinition') visit(node)
    else if (!footnotes.has(node.identifier)) {
      footnotes.set(node.identifier, node)
      found.definitions.push(node)
    }
    return node.type !== 'footnoteDefinition'
  }
  walk(lesson.title, visit)
  walk(lesson.tree, visitOutsideFootnotes)
  // Footnotes stand at the end, in the order of their first references. One without a reference is not on the page.
  for (const name of cited) for (const child of footnotes.get(name)?.children ?? []) walk(child, visitOutsideFootnotes)
  if (cited.size > 0) ids.claim(footnotesHeading)
  const standing = new Set(found.stands.map((node) => (node.type === 'cell' ? node.index : -1)))
  for (const [index, cell] of lesson.cells.entries()) {
    if (standing.has(index) || !cell.options.include || footnotes.size === 0) continue
    const message = 'This cell is not shown, since nothing refers to the footnote that holds it.'
    reading.diagnostics.push(
      warning('footnote', cell.fence, message, 'Refer to the footnote, or move the cell out of it.'),
    )
  }

  // Ids that the author chose come first, so that they are kept as typed.
  const headingIds = new Map<Heading, string>()
  for (const heading of headings) {
    const own = heading.data?.anchor ?? heading.data?.hProperties?.id
    if (own) headingIds.set(heading, claimOwn(String(own), heading))
  }
  const shown = shownCells(lesson, recording, found.stands).filter((index) => standing.has(index))
  const labelIds = shown.map((index) => lesson.cells[index]?.options.label).map((label) => label && ids.claim(label))
  for (const heading of headings) {
    // A title from the front matter has no position, and needs no anchor.
    if (headingIds.has(heading) || (heading === lesson.title && !heading.position)) continue
    headingIds.set(heading, ids.claim(slug(typedText(heading.children)) || 'section'))
  }
  const cellIds = new Map(shown.map((index, count) => [index, labelIds[count] ?? ids.claim(`cell-${count + 1}`)]))
  // Of two definitions with one name, the first holds.
  const used = found.definitions.filter((node) =>
    node.type === 'definition' ? linked.delete(node.identifier) : cited.has(node.identifier),
  )
  return {
    ...found,
    used: new Set(used),
    ids,
    headingIds,
    cellIds,
    covers: coveredCells(predictions, found.stands, lesson, recording, reading),
  }
}

function shownCells(lesson: Lesson, recording: Recording, stands: Survey['stands']): number[] {
  const placed = new Set(stands.map((node) => (node.type === 'figurePlace' ? node.name : undefined)))
  return lesson.cells.flatMap((cell, index) => {
    if (cell.exercise?.role === 'check') return []
    const result = showsOutput(cell) ? recording.cells[cell.run ?? -1] : undefined
    const hasOutput =
      result?.values.length || result?.outputs.some((output) => output.kind !== 'figure' || !placed.has(output.name))
    return showsCode(cell) || hasOutput ? index : []
  })
}
