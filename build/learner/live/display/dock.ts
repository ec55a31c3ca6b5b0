import { make } from '../../../theme/client/dom.ts'
import { copyChildren, setClass } from './patch.ts'

/** Pixels to leave between the dock and a control, for the finger on it. */
const clearance = 16
/** Time enough for a screen reader to take a summary up. After that it would only be in the way of reading. */
const summaryMilliseconds = 3000

/** Floats at the edge of the screen, so that what it says is seen during a drag and moves nothing. */
export class Dock {
  readonly #notices = make('div', 'notices')
  readonly #working = make('div', 'notices')
  readonly #summary = make('p', 'sr-only')
  /** Screen readers announce what is put in here. During a drag, the notices stand just outside it. */
  readonly #announced = Object.assign(make('div', '', this.#summary), { ariaLive: 'polite' })
  readonly #element: HTMLElement
  readonly #held: () => Element | undefined
  #forgetting?: ReturnType<typeof setTimeout>

  /** `held` gives the control that the reader has last used. */
  constructor(bar: HTMLElement, held: () => Element | undefined) {
    this.#held = held
    addEventListener('scroll', () => this.#comeDown(), { passive: true })
    this.#element = make('div', 'dock', this.#working, this.#notices, this.#announced, bar)
    document.querySelector('main')?.append(this.#element)
  }

  /** A notice that is already there stays, so that it is told once. */
  setNotices(notices: HTMLElement[]): void {
    copyChildren(this.#notices, make('div', '', ...notices))
  }

  setWorking(notice: HTMLElement | undefined): void {
    copyChildren(this.#working, make('div', '', notice))
    if (notice) this.avoidControl()
  }

  /** Has screen readers say the notices and a summary, which is for them alone. */
  announce(summary: string): void {
    this.hush()
    if (!this.#notices.matches(':focus-within')) this.#announced.prepend(this.#notices)
    this.#summary.textContent = summary
    this.#forgetting = setTimeout(() => this.#summary.replaceChildren(), summaryMilliseconds)
  }

  hush(): void {
    clearTimeout(this.#forgetting)
    this.#summary.replaceChildren()
    if (this.#announced.contains(this.#notices)) this.#announced.before(this.#notices)
  }

  /** If it covers the control, it goes to the edge of the screen that is further from it. */
  avoidControl(): void {
    const control = this.#held()
    if (!control) return
    const { top, bottom } = (control.closest('.controls') ?? control).getBoundingClientRect()
    const own = this.#element.getBoundingClientRect()
    const isCovering = own.height > 0 && own.top < bottom + clearance && own.bottom > top - clearance
    if (isCovering) setClass(this.#element, 'at-top', isLow(control))
  }

  #comeDown(): void {
    if (this.#element.matches('.at-top') && !isLow(this.#held())) setClass(this.#element, 'at-top', false)
  }
}

/** Whether it is in the lower half of the screen. */
function isLow(element: Element | undefined): boolean {
  const top = element?.getBoundingClientRect().top ?? 0
  return top > innerHeight / 2 && top < innerHeight
}
