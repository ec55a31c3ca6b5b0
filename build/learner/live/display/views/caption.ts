import { type Content, make } from '../../../../theme/client/dom.ts'
import { copyChildren } from '../patch.ts'

const nameOf = (node: Node): string | undefined =>
  node instanceof HTMLElement && node.dataset.key ? `${node.dataset.key}:${node.dataset.spec}` : undefined

/** `Numbers` keeps a value's text up to date. Its element must stay, since the reader may be dragging it. */
const areAlike = (one: Node, other: Node): boolean =>
  nameOf(one) ? nameOf(one) === nameOf(other) : one.isEqualNode(other)

const wordsOf = (element: Element): string =>
  [...element.childNodes].map((node) => nameOf(node) ?? node.textContent).join('')

/** The caption of a table or a figure. */
export class Caption {
  readonly element: HTMLElement
  readonly #published: Element

  constructor(tag: 'caption' | 'figcaption', within: Element) {
    this.element = within.querySelector(tag) ?? make(tag, '')
    this.#published = this.element.cloneNode(true) as Element
  }

  /** Its element, unless it is empty. */
  get shown(): HTMLElement | undefined {
    return this.element.hasChildNodes() ? this.element : undefined
  }

  /** Whether it differs from the published one in more than its values. */
  get isReworded(): boolean {
    return wordsOf(this.element) !== wordsOf(this.#published)
  }

  show(content: Content[]): void {
    copyChildren(this.element, make('p', '', ...content), areAlike)
  }

  restore(): void {
    copyChildren(this.element, this.#published.cloneNode(true) as Element, areAlike)
  }
}
