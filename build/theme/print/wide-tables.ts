import { all } from '../client/dom.ts'

/** In ems of a table's type: what shrinking can fit on the paper and leave legible, and what fits there as it is. */
const widestShrunk = 68
const widestBand = 56

/** While the page is printed, a table that is far too wide becomes several, one below another. */
export function splitWideTables(): void {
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
  const em = Number.parseFloat(getComputedStyle(table).fontSize)
  if (table.offsetWidth < widestShrunk * em || table.querySelector('[colspan], [rowspan]')) return []
  // A table that overflows its box has each column at its narrowest.
  const [first = 0, ...widths] = [...(table.rows[0]?.cells ?? [])].map((cell) => cell.offsetWidth / em)
  const total = widths.reduce((sum, width) => sum + width, 0)
  const count = Math.ceil(total / Math.max(widestBand - first, widestBand / 2))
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
