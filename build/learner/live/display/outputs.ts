// All that the worker sends is untrusted: it reaches the page as text, or through the figure guard.
import type { CellResult, Output } from '../../../executor/recording.ts'
import { listedValues } from '../../../join/cells.ts'
import { localValues } from '../../../join/local-results.ts'
import { make } from '../../../theme/client/dom.ts'
import { marksAt } from '../../page-marks.ts'
import { say } from '../words.ts'
import { atOnce, type Schedule } from './backlog.ts'
import type { Numbers } from './numbers.ts'
import { setChildren, setClass } from './patch.ts'
import { FigureView } from './views/figure.ts'
import { TableView } from './views/table.ts'
import { TextView } from './views/text.ts'
import { ValuesView } from './views/values.ts'
import { limits, staleNote, type View, type ViewHost } from './views/view.ts'

const viewsByTag = { pre: TextView, div: TableView, figure: FigureView, dl: ValuesView }
const tagsByKind = { text: 'pre', error: 'pre', table: 'div', figure: 'figure' } as const
type Tag = keyof typeof viewsByTag

/** Names the outputs of a cell, so that each meets the one that it replaces: by its own name, or else by its order. */
function namer(): (tag: Tag, own?: string) => string {
  const counts = new Map<Tag, number>()
  return (tag, own) => {
    if (own) return `${tag} ${own}`
    counts.set(tag, (counts.get(tag) ?? 0) + 1)
    return `${tag}#${counts.get(tag)}`
  }
}

/** A cell's output area, which can show a run's results or go back to the published ones. */
export class OutputArea {
  readonly #element: HTMLElement
  readonly #host: ViewHost
  readonly #published: Map<string, View<unknown>>
  #shown: Map<string, View<unknown>>
  readonly #staleNote = staleNote()

  /** `compares` marks what differs from the published outputs. */
  constructor(element: HTMLElement, numbers: Numbers, compares: boolean, schedule: Schedule = atOnce) {
    this.#element = element
    this.#host = { numbers, compares, schedule, marks: () => marksAt(element) }
    const nameOf = namer()
    const views = ([...element.children] as HTMLElement[]).map((child) => {
      const tag = child.localName as Tag
      return [nameOf(tag, child.dataset.figure ?? child.dataset.table), new viewsByTag[tag](this.#host, child)] as const
    })
    this.#published = this.#shown = new Map<string, View<unknown>>(views)
  }

  /** The figure of that name, if it is shown here. */
  figure(name: string): FigureView | undefined {
    return this.#shown.get(`figure ${name}`) as FigureView | undefined
  }

  restore(isStale = false): void {
    const views = [...this.#published.values()]
    const hasNote = isStale && views.length > 0
    for (const view of views) view.restore()
    this.#arrange(this.#published, [hasNote && this.#staleNote, ...views.map(({ element }) => element)])
    setClass(this.#element, 'changed', false)
    setClass(this.#element, 'stale', hasNote)
  }

  /** `placed` has the names of the figures that `::figure` shows elsewhere. */
  show(result: CellResult, placed: ReadonlyMap<string, unknown>, isWhole: boolean): void {
    const values = localValues(listedValues(result), this.#host.marks())
    const unplaced = result.outputs.filter((output) => output.kind !== 'figure' || !placed.has(output.name))
    const kept = unplaced.slice(0, Math.max(limits.outputs, this.#published.size))
    const nameOf = namer()
    const shown = new Map<string, View<unknown>>()
    let isUnmarked = false
    const nodesOf = (tag: Tag, output: Output | CellResult['values'], own?: string): (HTMLElement | undefined)[] => {
      const name = nameOf(tag, own)
      const view: View<unknown> = this.#shown.get(name) ?? this.#published.get(name) ?? new viewsByTag[tag](this.#host)
      const fit = view.show(output)
      shown.set(name, view)
      isUnmarked ||= !!fit.isUnmarked
      return [view.element, fit.isCut ? cutNoteOf(view) : undefined]
    }
    const nodes = kept.flatMap((output) =>
      nodesOf(tagsByKind[output.kind], output, 'name' in output ? output.name : undefined),
    )
    if (kept.length < unplaced.length) nodes.push(cutNoteOf(this))
    if (values.length > 0) nodes.push(...nodesOf('dl', values))
    this.#arrange(shown, nodes)
    // Where output was only removed, no element is left to mark, so the whole area is.
    const hasLess = isUnmarked || shown.size < this.#published.size
    setClass(this.#element, 'changed', isWhole && this.#host.compares && hasLess)
    setClass(this.#element, 'stale', false)
  }

  #arrange(shown: Map<string, View<unknown>>, nodes: (HTMLElement | false | undefined)[]): void {
    this.#shown = shown
    setChildren(this.#element, nodes)
  }
}

const cutNotes = new WeakMap<object, HTMLElement>()

/** The same element each time, since a new sibling can make a browser restyle a whole table. */
function cutNoteOf(cut: object): HTMLElement {
  if (!cutNotes.has(cut)) cutNotes.set(cut, make('p', 'aside', say('liveCut')))
  return cutNotes.get(cut) as HTMLElement
}
