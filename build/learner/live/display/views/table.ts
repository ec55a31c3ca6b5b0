import type { TableOutput } from '../../../../executor/recording.ts'
import { localOutput } from '../../../../join/local-results.ts'
import { tableHtml } from '../../../../render/html.ts'
import { make, parsed } from '../../../../theme/client/dom.ts'
import { inOneStep } from '../backlog.ts'
import { setContent, showCaption } from '../captions/show.ts'
import { markChanged } from '../marks.ts'
import { asParsed, setChildren, setClass, setText } from '../patch.ts'
import { Caption } from './caption.ts'
import { type Fit, limits, slices, type View, type ViewHost } from './view.ts'

const cellsInPiece = 200
/** A table that grows by more rows than this gets the rest in later frames. */
const screenful = 40

type Grid = Pick<TableOutput, 'columns' | 'rows'>

export class TableView implements View<TableOutput> {
  readonly element: HTMLElement
  readonly #host: ViewHost
  readonly #table: HTMLTableElement
  readonly #caption: Caption
  /** The header, then the rows. */
  readonly #publishedTexts: string[][]
  readonly #published: Grid
  #shown: Grid
  /** Kept so that a table that a run has not changed is not written again. */
  #latest?: { given: TableOutput; local: Grid }

  constructor(host: ViewHost, published?: HTMLElement) {
    this.#host = host
    this.element = published ?? parsed(tableHtml({ kind: 'table', columns: [], rows: [] }))
    this.#table = this.element.querySelector('table') as HTMLTableElement
    this.#caption = new Caption('caption', this.#table)
    const rows = [...this.#table.rows].map(({ cells }) => [...cells])
    const columns = (rows[0] ?? []).map((cell) => ({
      name: cell.textContent,
      label: cell.dataset.typed,
      numeric: cell.matches('.number'),
    }))
    this.#publishedTexts = rows.map((cells) => cells.map((cell) => cell.textContent))
    this.#published = this.#shown = { columns, rows: this.#publishedTexts.slice(1) }
  }

  restore(): void {
    this.#caption.restore()
    this.#show(this.#published)
  }

  show(table: TableOutput): Fit {
    this.#caption.show(table.caption)
    const { columns, rows } = this.#limited(table)
    if (this.#latest?.given !== table)
      this.#latest = { given: table, local: localOutput({ ...table, columns, rows }, this.#host.marks()) }
    this.#show(this.#latest.local)
    const hasLess = rows.length < this.#published.rows.length || columns.length < this.#published.columns.length
    return { isCut: rows.length < table.rows.length, isUnmarked: hasLess || this.#caption.isReworded }
  }

  #limited(grid: Grid): Grid {
    const columns = grid.columns.slice(0, Math.max(limits.columns, this.#published.columns.length))
    return {
      columns,
      rows: grid.rows.slice(0, Math.max(limits.tableCells / columns.length, this.#published.rows.length)),
    }
  }

  #show(grid: Grid): void {
    const table = this.#table
    const body = table.tBodies[0] as HTMLElement
    setChildren(table, [this.#caption.shown, table.tHead, body])
    if (grid === this.#shown) return
    this.#shown = grid
    const { columns, rows } = this.#limited(grid)
    const texts = [columns.map(({ name }) => name), ...rows]
    const elements = [...table.rows]
    for (const extra of elements.splice(texts.length)) extra.remove()
    const rowAt = (at: number): HTMLElement => {
      while (elements.length <= at) elements.push(body.appendChild(make('tr', '')))
      return elements[at] as HTMLElement
    }
    rowAt(Math.min(texts.length - 1, elements.length + screenful))

    const pieces = slices([...texts.keys()], Math.ceil(cellsInPiece / (columns.length || 1))).map((part) => ({
      span: [elements[part[0] as number], elements[part.at(-1) as number] ?? elements.at(-1)],
      steps: inOneStep(() => {
        for (const at of part) this.#writeRow(rowAt(at), at, columns, texts[at] as string[])
      }),
    }))
    this.#host.schedule(this, pieces)
  }

  #writeRow(row: HTMLElement, at: number, columns: Grid['columns'], texts: string[]): void {
    const cells = [...row.children] as HTMLElement[]
    for (const extra of cells.slice(columns.length)) extra.remove()
    for (const [column, { numeric, label }] of columns.entries()) {
      const cell = cells[column] ?? row.appendChild(make(at === 0 ? 'th' : 'td', ''))
      const text = asParsed(texts[column] ?? '')
      const was = this.#publishedTexts[at]?.[column] ?? ''
      setClass(cell, 'number', !!numeric)
      const isSame = at === 0 ? this.#writeHeading(cell, column, text, label) : was === text
      if (at > 0) setText(cell, text)
      markChanged(cell, this.#host.compares && !isSame ? was : undefined, text)
    }
  }

  /** Returns whether it is the published one. */
  #writeHeading(cell: HTMLElement, column: number, name: string, label: string | undefined): boolean {
    if (label === undefined) setContent(cell, [new Text(name)])
    else showCaption(cell, label)
    const published = this.#published.columns[column]
    return (label ?? name) === (published?.label ?? published?.name ?? '')
  }
}
