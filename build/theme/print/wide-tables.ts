import { all, beforeCopying } from '../client/dom.ts'
import { atPaperWidth, fitAnew } from './fit.ts'

/** A table that would have to shrink further is split. */
const leastScale = 0.75

/** While the page is printed, a table that is far too wide becomes several, one below another. */
export function splitTablesWhenPrinted(): void {
  addEventListener('beforeprint', () => {
    dispatchEvent(new Event(beforeCopying))
    atPaperWidth(() => {
      splitWideTables()
      fitAnew()
    })
  })
}

function splitWideTables(): void {
  for (const box of all('.table')) box.style.removeProperty('--fit')
  // All are measured before any is changed, so that the page is laid out once.
  const tables = all<HTMLTableElement>('.table > table').map((table) => ({ table, bands: bandsOf(table) }))
  for (const { table, bands } of tables.filter((each) => each.bands.length > 1)) {
    const copies = bands.map((columns, at) => copyOf(table, columns, at === 0))
    table.replaceWith(...copies)
    const restore = (): void => {
      copies[0]?.before(table)
      for (const copy of copies) copy.remove()
    }
    addEventListener('afterprint', restore, { once: true })
  }
}

/** The columns of each band. All start with the first, which names the rows. */
function bandsOf(table: HTMLTableElement): number[][] {
  const room = (table.parentElement as HTMLElement).clientWidth
  if (table.offsetWidth * leastScale <= room || table.querySelector('[colspan], [rowspan]')) return []
  // A table that overflows its box has each column at its narrowest.
  const [first = 0, ...widths] = [...(table.rows[0]?.cells ?? [])].map((cell) => cell.offsetWidth)
  const total = widths.reduce((sum, width) => sum + width, 0)
  const count = Math.ceil(total / Math.max(room - first, room / 2))
  const bands: number[][] = []
  let before = 0
  for (const [at, width] of widths.entries()) {
    const band = Math.floor(((before + width / 2) / total) * count)
    bands[band] = [...(bands[band] ?? [0]), at + 1]
    before += width
  }
  return bands.filter(Boolean)
}

function copyOf(table: HTMLTableElement, columns: number[], hasCaption: boolean): HTMLTableElement {
  const copy = table.cloneNode(true) as HTMLTableElement
  if (!hasCaption) copy.deleteCaption()
  for (const row of [...copy.rows]) row.replaceChildren(...columns.flatMap((at) => row.cells[at] ?? []))
  return copy
}
