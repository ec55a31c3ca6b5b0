// All that the worker sends is untrusted: it reaches the page as text, or through the figure guard.
import type { CellResult, TableOutput, TextOutput } from '../../../executor/recording.ts'
import { tableHtml, textOutputHtml, valuesHtml } from '../../../render/html.ts'
import { all, make, parsed } from '../../../theme/client/dom.ts'
import { say } from '../words.ts'
import { figureOf } from './figure.ts'
import { markChanged } from './marks.ts'
import type { Numbers } from './numbers.ts'

/** More would make the page slow. A cell may always show as much as it was published with. */
const limits = { outputs: 60, lines: 2000, characters: 100_000, tableCells: 5000, values: 300 }

/** A cell's output area, which can show a run's results or go back to the published ones. */
export class OutputArea {
  readonly #element: HTMLElement
  readonly #published: Element[]
  readonly #numbers: Numbers
  /** An attempt at an exercise has nothing published to differ from. */
  readonly #compares: boolean

  constructor(element: HTMLElement, numbers: Numbers, compares: boolean) {
    this.#element = element
    this.#published = [...element.children]
    this.#numbers = numbers
    this.#compares = compares
  }

  restore(isStale = false): void {
    const note = isStale && this.#published.length > 0 ? [make('p', 'aside', say('liveStale'))] : []
    this.#element.replaceChildren(...note, ...this.#published)
    this.#element.classList.remove('changed')
    this.#element.classList.toggle('stale', note.length > 0)
  }

  /** `placed` has the names of the figures that `::figure` shows elsewhere. */
  show({ outputs, values }: CellResult, placed: ReadonlyMap<string, unknown>, isWhole: boolean): void {
    const own = outputs.filter((output) => output.kind !== 'figure' || !placed.has(output.name))
    const kept = own.slice(0, Math.max(limits.outputs, this.#published.length))
    const published = (selector: string): Element[] => this.#published.filter((element) => element.matches(selector))
    const [texts, tables, figures] = [published('pre'), published('.table'), published('figure')]
    const nodes = kept.map((output) => {
      if (output.kind === 'table') return this.#table(output, tables.shift())
      if (output.kind !== 'figure') return this.#text(output, texts.shift())
      const twin = figures.find((figure) => figure.getAttribute('data-figure') === output.name)
      const figure = figureOf(output, twin, this.#numbers)
      if (!this.#compares) figure.classList.remove('changed')
      return figure
    })
    if (kept.length < own.length) nodes.push(cutNote())
    if (values.length > 0) nodes.push(this.#values(values, published('dl')[0]))
    this.#element.replaceChildren(...nodes)
    this.#element.classList.remove('stale')
    // Where output was only removed, no element is left to mark, so the whole area is.
    const isUnlike = this.#element.textContent !== this.#published.map((element) => element.textContent).join('')
    const hasLess =
      nodes.length < this.#published.length || (isUnlike && !this.#element.querySelector('.changed, [data-key]'))
    this.#element.classList.toggle('changed', isWhole && this.#compares && hasLess)
  }

  #text({ kind, text }: TextOutput, published: Element | undefined): HTMLElement {
    const before = published?.textContent ?? ''
    const known = before.split('\n')
    const whole = text.replace(/\n$/, '')
    const lines = whole
      .slice(0, Math.max(limits.characters, before.length))
      .split('\n', Math.max(limits.lines, known.length))
    const element = parsed(textOutputHtml({ kind, text: `${lines.join('\n')}\n` }))
    const isCut = element.textContent.length < whole.replace(/\r\n/g, '\n').replaceAll('\0', '').length
    if (this.#compares && element.textContent !== before) {
      const old = new Set(known)
      const marked = lines.flatMap((line) => [old.has(line) ? line : make('mark', '', line), '\n'])
      element.firstElementChild?.replaceChildren(...marked.slice(0, -1))
      element.classList.add('changed')
    }
    return isCut ? make('div', '', element, cutNote()) : element
  }

  #table(table: TableOutput, published: Element | undefined): HTMLElement {
    const before = published?.querySelector('table')
    const columns = table.columns.slice(0, Math.max(200, before?.rows[0]?.cells.length ?? 0))
    const limit = Math.max(limits.tableCells / columns.length, before?.rows.length ?? 0)
    const rows = table.rows.slice(0, limit).map((row) => row.slice(0, columns.length))
    const element = parsed(tableHtml({ ...table, columns, rows }))
    const shown = element.querySelector('table') as HTMLTableElement
    if (table.caption) shown.createCaption().append(...this.#numbers.caption(table.caption))
    const oldRows = all('tr', before ?? make('table', '')).map((row) => [...row.children])
    for (const [at, row] of all('tr', shown).entries()) {
      for (const [column, cell] of all('th, td', row).entries()) {
        const was = oldRows[at]?.[column]?.textContent ?? ''
        if (this.#compares && was !== cell.textContent) markChanged(cell, was)
      }
    }
    return rows.length < table.rows.length ? make('div', '', element, cutNote()) : element
  }

  #values(values: CellResult['values'], published: Element | undefined): HTMLElement {
    const pairs = (list: Element | undefined): [string, HTMLElement][] =>
      list ? all('dd', list).map((value) => [value.previousSibling?.textContent ?? '', value]) : []
    const before = new Map(pairs(published))
    const element = parsed(valuesHtml(values.slice(0, Math.max(limits.values, before.size))))
    for (const [key, value] of this.#compares ? pairs(element) : []) {
      const was = before.get(key)?.textContent ?? ''
      if (was !== value.textContent) markChanged(value, was)
    }
    return element
  }
}

function cutNote(): HTMLElement {
  return make('p', 'aside', say('liveCut'))
}
