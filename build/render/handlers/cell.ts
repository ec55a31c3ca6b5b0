import type { Element, ElementContent } from 'hast'
import type { State } from 'mdast-util-to-hast'
import type { TableOutput } from '../../executor/recording.ts'
import type { JoinedCell, PageOutput } from '../../join/joined.ts'
import { showsCode } from '../../lesson/cell-options.ts'
import { bodyOf, type CellNode, type FigurePlace, labelOf } from '../../lesson/nodes.ts'
import { captionContent, captionProperties } from '../captions.ts'
import { tableBodyHtml, textOutputHtml, valuesHtml } from '../html.ts'
import { numberPlaces } from '../number-places.ts'
import { all, type Handler, type Page, say } from '../page.ts'
import { element, raw, unlisted } from '../tree.ts'
import { codeBlock } from './code.ts'
import { figureMarkup } from './figure.ts'
import { labelIn } from './input.ts'
import { numberLabel } from './numbered.ts'

// Search is for finding a lesson; a long listing would only swell its index.
const searchedLength = 1000

export const cell: Handler<CellNode> = (state, node, page) => {
  const found = page.cells[node.index]
  if (!found?.id) return undefined
  const { id, exercise, options } = found
  const data = { dataCell: node.index, dataRole: exercise?.role, dataIdle: !options.eval }
  const caption = labelOf(node)
  return element('div', { className: ['cell'], id, ...data }, [
    caption && element('p', { className: ['cell-caption'] }, all(state, caption)),
    showsCode(found) ? codeOf(found, node, page) : undefined,
    ...all(state, bodyOf(node)),
    ...(page.controls?.under(found, labelIn(state, page)) ?? []),
    outputsOf(state, found, page),
  ])
}

export const figurePlace: Handler<FigurePlace> = (state, node, page) => {
  const figure = page.figures.get(node.name)
  return figure?.place === node ? covered(figureMarkup(state, figure, page), figure.cell, page) : undefined
}

function codeOf(cell: JoinedCell, node: CellNode, page: Page): Element {
  const fence = { code: cell.code.trimEnd(), language: 'ts', meta: node.meta, annotated: bodyOf(node).length > 0 }
  const code = { ...codeBlock(fence, page), position: node.position }
  return cell.options.codeFold
    ? element('details', { className: ['fold'] }, [unlisted(element('summary', {}, [say(page, 'code')])), code])
    : code
}

function outputsOf(state: State, cell: JoinedCell, page: Page): ElementContent | undefined {
  if (!cell.shown) return undefined
  const { outputs, values } = cell.shown
  const shown = outputs.map((output) => outputOf(state, output, page))
  if (values.length > 0)
    shown.push(
      raw(
        valuesHtml(values, numberPlaces(values, page.lesson.settings)),
        values.map(({ key, text }) => ` ${key} ${text}`).join(''),
      ),
    )
  const container = element('div', { className: ['outputs'] }, shown)
  if (shown.length > 0) return covered(container, cell, page)
  // A reader's edit may give the cell output.
  return page.lesson.settings.interactive ? container : undefined
}

function outputOf(state: State, output: PageOutput, page: Page): ElementContent {
  if (output.kind === 'figure') return figureMarkup(state, output, page)
  if (output.kind === 'table') return tableMarkup(state, output, page)
  return raw(textOutputHtml(output), ` ${output.text.slice(0, searchedLength)} `)
}

function tableMarkup(state: State, table: TableOutput, page: Page): Element {
  const { caption, columns, rows } = table
  const headings = columns.map(({ name, label, numeric }) => {
    const dataTyped = page.lesson.settings.interactive ? label : undefined
    const content = label === undefined ? [name] : captionContent(state, label, page)
    return element('th', { className: numeric ? ['number'] : undefined, dataTyped }, content)
  })
  const title = [...numberLabel(table, page), ...(caption ? captionContent(state, caption, page) : [])]
  const dataNumbers = numberPlaces(table, page.lesson.settings)
  const dataTable = page.lesson.settings.interactive ? table.name : undefined
  return element(
    'div',
    { className: ['table'], id: page.numbered.get(table)?.id, dataTable, dataNumbers, tabIndex: 0 },
    [
      element('table', {}, [
        title.length > 0 ? element('caption', captionProperties(caption, page), title) : undefined,
        element('thead', {}, [element('tr', {}, headings)]),
        raw(tableBodyHtml(table), rows.flat().join(' ').slice(0, searchedLength)),
      ]),
    ],
  )
}

function covered(content: ElementContent, cell: JoinedCell, page: Page): ElementContent {
  if (!cell.coveredBy) return content
  const properties = { className: ['covered'], dataPredict: page.ids.get(cell.coveredBy) }
  return unlisted(element('details', properties, [element('summary', {}, [say(page, 'revealOutput')]), content]))
}
