import type { Cell } from '../lesson/lesson.ts'
import type { FigurePlace, FigureReference } from '../lesson/nodes.ts'
import { placeInCell } from '../lesson/places.ts'
import { addError, type Reading } from '../lesson/reading.ts'
import { warning } from '../shared/diagnostic.ts'
import type { Ids } from './ids.ts'
import type { Joined, JoinedCell, PageFigure } from './joined.ts'
import { captionText, type Quotes } from './quotes.ts'
import type { NumberedFigure } from './results.ts'
import { suggester } from './suggester.ts'

/** In Quarto the prefix `fig-` is part of the name. */
export function referredTo<Figure>({ name }: FigureReference, figures: Map<string, Figure>): Figure | undefined {
  return figures.get(name) ?? figures.get(`fig-${name}`)
}

/** Gives the figures of a page their ids and captions, and checks each `::figure` and `@fig-`. */
export class Figures {
  readonly onPage: Joined['figures'] = new Map()
  /** Whether on the page or not, each with the position of its cell. */
  readonly #drawn = new Map<string, { name: string; cell: number }>()
  readonly #suggest = suggester(this.#drawn)
  readonly #cells: JoinedCell[]
  readonly #ids: Ids
  readonly #quotes: Quotes
  readonly #reading: Reading

  constructor(cells: JoinedCell[], ids: Ids, quotes: Quotes, reading: Reading) {
    this.#cells = cells
    this.#ids = ids
    this.#quotes = quotes
    this.#reading = reading
    for (const [cell, { result }] of cells.entries()) {
      for (const output of result?.outputs ?? [])
        if (output.kind === 'figure') this.#drawn.set(output.name, { name: output.name, cell })
    }
  }

  add(figure: NumberedFigure, place?: FigurePlace): PageFigure {
    const { name, svg, caption, alt } = figure
    const position = this.#drawn.get(name)?.cell as number
    const cell = this.#cells[position] as Cell
    for (const [, inner = ''] of svg.matchAll(/ id="([^"]*)"/g)) this.#ids.claim(inner)
    const id = this.#ids.claim(`fig-${name.replace(/^fig-/, '')}`)
    const filledCaption = this.#quotes.addCaption(caption, cell)
    const label = captionText(this.#quotes.addCaption(alt, cell) ?? filledCaption ?? [])
    if (!label) this.#warnOfNoLabel(name, cell)
    const added = { ...figure, id, filledCaption, label: label || undefined, cell: position, place }
    this.onPage.set(name, added)
    return added
  }

  /** For a `::figure` that shows nothing. */
  refusePlace(node: FigurePlace): void {
    const line = this.onPage.get(node.name)?.place?.position?.start.line
    if (!this.#drawn.has(node.name)) return void this.#unknown(node)
    const message = `The figure \`${node.name}\` is already placed, on line ${line}.`
    addError(this.#reading, 'figure-placed-twice', node, message, `Refer to it with \`@fig-${node.name}\` instead.`)
  }

  /** Call it once all figures are added. */
  checkReference(node: FigureReference): void {
    const name = referredTo(node, this.#drawn)?.name
    if (!name) this.#unknown(node)
    else if (!this.onPage.has(name)) {
      const message = `The figure \`${node.name}\` is not on the page, since its cell's output is hidden.`
      addError(this.#reading, 'figure-reference', node, message, `Place it with a line \`::figure[${name}]\`.`)
    } else if (!this.onPage.get(name)?.number) {
      const message = `The figure \`${node.name}\` has no caption, so it has no number.`
      const remedy = `Give it one: \`figure('${name}', …, { caption: '…' })\`.`
      addError(this.#reading, 'figure-reference', node, message, remedy)
    }
  }

  #warnOfNoLabel(name: string, cell: Cell): void {
    const lines = cell.code.split('\n')
    const naming = new RegExp(`['"\`]${name}['"\`]`)
    const line = lines.findIndex((text, at) => naming.test(text) && /\bfigure\(/.test(`${lines[at - 1]} ${text}`))
    const column = (lines[line]?.search(naming) ?? 0) + 1
    const place =
      line < 0 ? cell.fence : { ...placeInCell(this.#reading, cell, line + 1, column), length: name.length + 2 }
    const message = `The figure \`${name}\` has neither alt text nor a caption, so a screen reader cannot describe it.`
    const remedy = `Say what it shows: \`figure('${name}', …, { alt: '…' })\`.`
    this.#reading.diagnostics.push(warning('missing-alt', place, message, remedy))
  }

  #unknown(node: FigurePlace | FigureReference): void {
    const meant = this.#suggest(node.name)
    const remedy = meant ? `Did you mean \`${meant}\`?` : `Draw it in a cell with \`figure('${node.name}', …)\`.`
    addError(this.#reading, 'unknown-figure', node, `No cell draws a figure named \`${node.name}\`.`, remedy)
  }
}
