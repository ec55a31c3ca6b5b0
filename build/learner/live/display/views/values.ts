import type { RecordedValue } from '../../../../executor/recording.ts'
import { valuesHtml } from '../../../../render/html.ts'
import { all, make, parsed } from '../../../../theme/client/dom.ts'
import { markChanged } from '../marks.ts'
import { asParsed, setChildren, setText } from '../patch.ts'
import { type Fit, limits, type View, type ViewHost } from './view.ts'

type Listed = Pick<RecordedValue, 'key' | 'text'>[]

/** The list of the values that a cell recorded. */
export class ValuesView implements View<Listed> {
  readonly element: HTMLElement
  readonly #host: ViewHost
  /** Texts by key. */
  readonly #published: Map<string, string>

  constructor(host: ViewHost, published?: HTMLElement) {
    this.#host = host
    this.element = published ?? make('dl', 'values')
    this.#published = new Map([...this.#entries()].map(([key, value]) => [key, value.textContent]))
  }

  restore(): void {
    this.show([...this.#published].map(([key, text]) => ({ key, text })))
  }

  show(values: Listed): Fit {
    const entries = this.#entries()
    const rows = values.slice(0, Math.max(limits.values, this.#published.size)).map((value) => {
      const entry = entries.get(value.key) ?? (parsed(valuesHtml([value])).querySelector('dd') as HTMLElement)
      const text = asParsed(value.text)
      const was = this.#published.get(value.key) ?? ''
      setText(entry, text)
      markChanged(entry, this.#host.compares && was !== text ? was : undefined, text)
      return entry.parentElement
    })
    setChildren(this.element, rows)
    return { isUnmarked: rows.length < this.#published.size }
  }

  #entries(): Map<string, HTMLElement> {
    return new Map(all('dd', this.element).map((value) => [value.previousSibling?.textContent ?? '', value]))
  }
}
