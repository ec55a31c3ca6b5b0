import { randomUUID } from 'node:crypto'
import type { FigureOutput, TableOutput } from '../../../executor/recording.ts'
import type { MimeBundle } from '../../ipynb.ts'
import { captionStart } from '../ipynb/captions.ts'
import { displaysOf } from '../ipynb/outputs.ts'
import type { Presenter } from '../ipynb/parts.ts'

declare const Deno: { jupyter: { broadcast(type: string, content: object): Promise<void> } } | undefined

/** A place in the notebook that shows a figure or a table. Jupyter lets a later cell change it, by its id. */
interface Display {
  id: string
  output?: FigureOutput | TableOutput
}

function textsOf({ output }: Display): string {
  const labels = output?.kind === 'table' ? output.columns.map(({ label }) => label) : []
  return [output?.caption, ...labels].join(' ')
}

/** Shows each figure once, where the lesson has it, whether that is above the cell that draws it or below. */
export class Displays {
  readonly #presenter: Presenter
  readonly #drawn = new Map<string, FigureOutput>()
  /** By figure name, for the `::figure` cells that have run. */
  readonly #places = new Map<string, Display>()
  /** The displays whose captions or labels have placeholders. */
  readonly #quoting = new Set<Display>()

  constructor(presenter: Presenter) {
    this.#presenter = presenter
  }

  show(output: FigureOutput | TableOutput): void {
    const name = output.kind === 'figure' ? output.name.normalize() : ''
    if (output.kind === 'figure') this.#drawn.set(name, output)
    const place = this.#places.get(name)
    if (place) this.#send('update_display_data', Object.assign(place, { output }))
    else if (!this.#presenter.placedBelow.includes(name)) this.#send('display_data', { id: randomUUID(), output })
  }

  place(name: string): void {
    const display = { id: randomUUID(), output: this.#drawn.get(name) }
    this.#places.set(name, display)
    // A figure with a number has a caption, which is an output of its own.
    this.#send('display_data', display, captionStart({ kind: 'figure', name }, this.#presenter) ? 2 : 1)
  }

  /** A caption may quote a value that is recorded after its figure is drawn. */
  recorded(key: string): void {
    for (const display of this.#quoting) if (textsOf(display).includes(key)) this.#send('update_display_data', display)
  }

  #send(type: 'display_data' | 'update_display_data', display: Display, blanks = 1): void {
    const { id, output } = display
    if (textsOf(display).includes('{{')) this.#quoting.add(display)
    const blank: MimeBundle = { 'text/plain': '' }
    const bundles = output ? displaysOf(output, this.#presenter) : Array.from({ length: blanks }, () => blank)
    for (const [index, data] of bundles.entries()) {
      if (typeof Deno === 'undefined') console.log(data['text/plain'])
      else void Deno.jupyter.broadcast(type, { data, metadata: {}, transient: { display_id: `${id}-${index}` } })
    }
  }
}
