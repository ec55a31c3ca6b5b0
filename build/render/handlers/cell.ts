import type { Element, ElementContent } from 'hast'
import type { Output } from '../../executor/recording.ts'
import { showsCode, showsOutput } from '../../lesson/cell-options.ts'
import type { Cell } from '../../lesson/lesson.ts'
import { bodyOf, type CellNode, type FigurePlace, labelOf } from '../../lesson/nodes.ts'
import { fillCaption } from '../captions.ts'
import { tableHtml, textOutputHtml, valuesHtml } from '../html.ts'
import { all, type Handler, type Page, say } from '../page.ts'
import { element, raw, unlisted } from '../tree.ts'
import { codeBlock } from './code.ts'

// Search is for finding a lesson; a long listing would only swell its index.
const searchedLength = 1000

export const cell: Handler<CellNode> = (state, node, page) => {
  const id = page.survey.cellIds.get(node.index)
  const found = page.lesson.cells[node.index]
  if (!id || !found) return undefined
  const caption = labelOf(node)
  const notes = bodyOf(node)
  return element(
    'div',
    { className: ['cell'], id, dataCell: node.index, dataRole: found.exercise?.role, dataIdle: !found.options.eval },
    [
      caption && element('p', { className: ['cell-caption'] }, all(state, caption)),
      showsCode(found) ? codeOf(found, node, page) : undefined,
      ...all(state, notes),
      showsOutput(found) ? outputsOf(found, node.index, page) : undefined,
    ],
  )
}

export const figurePlace: Handler<FigurePlace> = (_state, node, page) => {
  const figure = page.figures.placedAt(node)
  return figure && covered(page.figures.render(figure), figure.cellIndex, page)
}

function codeOf(cell: Cell, node: CellNode, page: Page): Element {
  const fence = { code: cell.code.trimEnd(), language: 'ts', meta: node.meta, annotated: bodyOf(node).length > 0 }
  const code = { ...codeBlock(fence, page), position: node.position }
  return cell.options.codeFold
    ? element('details', { className: ['fold'] }, [unlisted(element('summary', {}, [say(page, 'code')])), code])
    : code
}

function outputsOf(cell: Cell, index: number, page: Page): ElementContent | undefined {
  const result = page.recording.cells[cell.run ?? -1]
  if (!result) return undefined
  const shown = result.outputs.flatMap((output) => outputOf(output, cell, page) ?? [])
  if (result.values.length > 0)
    shown.push(raw(valuesHtml(result.values), result.values.map(({ key, text }) => ` ${key} ${text}`).join('')))
  const outputs = element('div', { className: ['outputs'] }, shown)
  if (shown.length > 0) return covered(outputs, index, page)
  // A reader's edit may give the cell output.
  return page.lesson.settings.interactive ? outputs : undefined
}

function outputOf(output: Output, cell: Cell, page: Page): ElementContent | undefined {
  if (output.kind === 'figure') {
    const figure = page.figures.underCell(output)
    return figure && page.figures.render(figure)
  }
  if (output.kind !== 'table') return raw(textOutputHtml(output), ` ${output.text.slice(0, searchedLength)} `)
  const caption = fillCaption(output.caption, page.lesson, cell, page.values)
  const texts = [caption?.text, ...output.columns.map(({ name }) => name), ...output.rows.flat()]
  return raw(tableHtml(output, caption?.html), ` ${texts.join(' ').slice(0, searchedLength)} `)
}

function covered(content: ElementContent, cellIndex: number, page: Page): ElementContent {
  const prediction = page.survey.covers.get(cellIndex)
  if (!prediction) return content
  const properties = { className: ['covered'], dataPredict: page.practice.idOf(prediction) }
  return unlisted(element('details', properties, [element('summary', {}, [say(page, 'revealOutput')]), content]))
}
