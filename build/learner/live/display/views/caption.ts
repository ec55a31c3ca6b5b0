import { mayHaveMarkup } from '../../../../shared/markup-signs.ts'
import { make } from '../../../../theme/client/dom.ts'
import { contentOf, numberIn } from '../captions/maker.ts'
import { setContent, showCaption, valueNameOf } from '../captions/show.ts'

const wordsOf = (element: Element): string =>
  [...element.childNodes].map((node) => valueNameOf(node) ?? node.textContent).join('')

function ownText(node: Node): string {
  if (!(node instanceof Element)) return node.textContent ?? ''
  return node.matches('.translation, [data-footnote-ref]') ? '' : [...node.childNodes].map(ownText).join('')
}

/** The caption of a table or a figure. It keeps the published number. */
export class Caption {
  readonly element: HTMLElement
  readonly #published: HTMLElement
  /** Unset while the published one is shown. */
  #typed?: string

  constructor(tag: 'caption' | 'figcaption', within: Element) {
    this.element = within.querySelector(tag) ?? make(tag, '')
    this.#published = this.element.cloneNode(true) as HTMLElement
  }

  /** Its element, unless it has nothing to show. A table may have a number and no text. */
  get shown(): HTMLElement | undefined {
    const isNumbered = this.element.localName === 'caption' && numberIn(this.element)
    return (this.#typed ?? this.#published.firstChild) || isNumbered ? this.element : undefined
  }

  /** Without its number and its translations. */
  get text(): string {
    const text = ownText(this.element)
    return text.slice(numberIn(this.element)?.textContent.length).trim()
  }

  /** Whether it differs from the published one in more than its values. */
  get isReworded(): boolean {
    const [typed, published] = [this.#typed ?? '', this.#published.dataset.typed]
    if (published !== undefined || mayHaveMarkup(typed)) return typed !== published
    return wordsOf(this.element).trim() !== wordsOf(this.#published).trim()
  }

  /** `onLate` is called if its text changes only later. */
  show(typed = '', onLate?: () => void): void {
    this.#typed = typed
    showCaption(this.element, typed, onLate)
  }

  restore(): void {
    this.#typed = undefined
    setContent(this.element, contentOf(this.#published), this.#published.dataset.typed)
  }
}
