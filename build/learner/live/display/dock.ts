import { make } from '../../../theme/client/dom.ts'
import { copyChildren, setClass } from './patch.ts'

/** Pixels to leave between the dock and a control, for the finger on it. */
const clearance = 16

/** Floats at the edge of the screen, so that what it says is seen during a drag and moves nothing. */
export class Dock {
  readonly #notices = make('div', 'notices')
  readonly #working = make('div', 'notices')
  readonly #summary = make('p', 'sr-only')
  readonly #element: HTMLElement

  constructor(bar: HTMLElement) {
    this.#summary.ariaLive = 'polite'
    this.#summary.ariaAtomic = 'true'
    this.#element = make('div', 'dock', this.#notices, this.#working, bar, this.#summary)
    document.querySelector('main')?.append(this.#element)
  }

  /** A notice that is already there stays, so that it is told once. */
  setNotices(notices: HTMLElement[]): void {
    copyChildren(this.#notices, make('div', '', ...notices))
  }

  setWorking(notice: HTMLElement | undefined): void {
    copyChildren(this.#working, make('div', '', notice))
  }

  /** For screen readers alone. */
  summarise(text: string): void {
    this.#summary.textContent = text
  }

  /** If it covers a control, it goes to the edge of the screen that is further from it. */
  avoid(control: Element | undefined): void {
    if (!control) return
    const { top, bottom } = (control.closest('.input') ?? control).getBoundingClientRect()
    const own = this.#element.getBoundingClientRect()
    const isCovering = own.height > 0 && own.top < bottom + clearance && own.bottom > top - clearance
    if (isCovering) setClass(this.#element, 'at-top', top + bottom > innerHeight)
  }
}
