import type { TextOutput } from '../../../../executor/recording.ts'
import { textOutputHtml } from '../../../../render/html.ts'
import { make, parsed } from '../../../../theme/client/dom.ts'
import { inOneStep } from '../backlog.ts'
import { asParsed, copyChildren, setChildren, setClass, setText } from '../patch.ts'
import { type Fit, limits, slices, type View, type ViewHost } from './view.ts'

/** A longer text is set in blocks, which a browser lays out one by one. */
const linesInBlock = 100

export class TextView implements View<TextOutput> {
  readonly element: HTMLElement
  readonly #host: ViewHost
  readonly #published: TextOutput
  readonly #publishedLines: string[]
  readonly #known: Set<string>
  #blocks: HTMLElement[] = []

  constructor(host: ViewHost, published?: HTMLElement) {
    this.#host = host
    this.element = published ?? parsed(textOutputHtml({ kind: 'text', text: '' }))
    this.#published = { kind: this.element.matches('.error') ? 'error' : 'text', text: this.element.textContent }
    this.#publishedLines = this.#published.text.split('\n')
    this.#known = new Set(this.#publishedLines)
  }

  restore(): void {
    this.show({ ...this.#published, text: `${this.#published.text}\n` })
  }

  show(output: TextOutput): Fit {
    const whole = asParsed(output.text).replace(/\n$/, '')
    const lines = whole
      .slice(0, Math.max(limits.characters, this.#published.text.length))
      .split('\n', Math.max(limits.lines, this.#publishedLines.length))
    const text = lines.join('\n')
    const isPublished = text === this.#published.text
    setClass(this.element, 'error', output.kind === 'error')
    setClass(this.element, 'changed', this.#host.compares && !isPublished)

    const samp = this.element.firstElementChild as HTMLElement
    const parts = isPublished || lines.length <= linesInBlock ? [] : slices(lines, linesInBlock)
    this.#blocks = parts.map((_, at) => this.#blocks[at] ?? make('span', 'lines'))
    for (const [at, block] of this.#blocks.entries()) block.style.setProperty('--lines', String(parts[at]?.length))
    if (parts.length > 0) setChildren(samp, this.#blocks)
    const pieces = this.#blocks.map((block, at) => ({
      span: [block],
      steps: inOneStep(() => this.#write(block, parts[at] as string[])),
    }))
    const all = inOneStep(() => (isPublished ? setPlain(samp, text) : this.#write(samp, lines)))
    this.#host.schedule(this, parts.length > 0 ? pieces : [{ span: [this.element], steps: all }])
    return { isCut: text.length < whole.length }
  }

  /** Marks the lines that were not published. */
  #write(element: Element, lines: string[]): void {
    const isNew = (line: string): boolean => this.#host.compares && !this.#known.has(line)
    const marked = lines.flatMap((line) => [isNew(line) ? make('mark', '', line) : line, '\n'])
    copyChildren(element, make('span', '', ...marked.slice(0, -1)))
  }
}

function setPlain(element: Element, text: string): void {
  if (element.firstElementChild) element.textContent = text
  else setText(element, text)
}
