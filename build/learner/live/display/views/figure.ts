import type { FigureOutput } from '../../../../executor/recording.ts'
import { localOutput } from '../../../../join/local-results.ts'
import { make } from '../../../../theme/client/dom.ts'
import { inOneStep, type Steps } from '../backlog.ts'
import { drawingOf } from '../figure.ts'
import { setAttribute, setChildren, setClass } from '../patch.ts'
import { Caption } from './caption.ts'
import { stage } from './stage.ts'
import { type Fit, staleNote, type View, type ViewHost } from './view.ts'

/** A figure takes its number and its id from the published one. */
export class FigureView implements View<FigureOutput> {
  readonly element: HTMLElement
  readonly #host: ViewHost
  readonly #caption: Caption
  readonly #published: { drawing?: Element; label?: string | null; downloads: Element | null }
  #drawing?: Element
  /** The latest drawing that was made, which may not be shown yet. */
  #made?: { svg: string; drawing: Element }
  #note?: HTMLElement

  constructor(host: ViewHost, published?: HTMLElement) {
    this.#host = host
    this.element = published ?? make('figure', '')
    this.#caption = new Caption('figcaption', this.element)
    this.#drawing = this.element.querySelector('svg') ?? undefined
    this.#published = {
      drawing: this.#drawing,
      label: this.#drawing?.getAttribute('aria-label'),
      downloads: this.element.querySelector('.downloads'),
    }
  }

  /** Makes the drawing, so that `show` is quick. */
  *prepare(output: FigureOutput): Steps {
    if (this.#made?.svg === output.svg) return
    const drawing = yield* drawingOf(localOutput(output, this.#host.marks()), this.#published.drawing)
    if (drawing !== this.#published.drawing) yield* stage(drawing, this.element)
    this.#made = { svg: output.svg, drawing }
  }

  show(output: FigureOutput): Fit {
    const { numbers, schedule } = this.#host
    const alt = output.alt && make('p', '', ...numbers.caption(output.alt)).textContent
    // The caption's values change after this, and its Markdown may be read later still.
    const label = (): string => alt || this.#caption.text || output.name
    this.#caption.show(output.caption, () => this.#place(this.#drawing, label()))
    setAttribute(this.element, 'data-figure', output.name)
    this.#setStale(false)
    schedule(this, [{ span: [this.element], steps: this.#draw(output, label) }])
    return { isUnmarked: this.#caption.isReworded }
  }

  /** `isStale` is for a figure that stands apart from its cell, and so needs a note of its own. */
  restore(isStale = false): void {
    const { drawing, label } = this.#published
    this.#made?.drawing.classList.remove('staged')
    this.#caption.restore()
    this.#setStale(isStale)
    this.#host.schedule(this, [{ span: [this.element], steps: inOneStep(() => this.#place(drawing, label)) }])
  }

  *#draw(output: FigureOutput, label: () => string): Steps {
    yield* this.prepare(output)
    this.#place(this.#made?.drawing, label())
  }

  #place(drawing: Element | undefined, label: string | null | undefined): void {
    this.#drawing = drawing
    if (drawing) setClass(drawing, 'staged', false)
    if (drawing instanceof SVGElement) setAttribute(drawing, 'aria-label', label)
    setClass(this.element, 'changed', this.#host.compares && drawing !== this.#published.drawing)
    this.#arrange()
  }

  #setStale(isStale: boolean): void {
    this.#note = isStale ? (this.#note ?? staleNote()) : undefined
    setClass(this.element, 'stale', isStale)
    this.#arrange()
  }

  #arrange(): void {
    const made = this.#made?.drawing
    const staged = made?.parentNode === this.element && made.matches('.staged') && made
    setChildren(this.element, [this.#note, staged, this.#drawing, this.#published.downloads, this.#caption.shown])
  }
}
