import { all, button, make } from '../../../theme/client/dom.ts'
import { said, say } from '../words.ts'
import { isShown, visit } from './marks.ts'
import { copyChildren } from './patch.ts'

/** A table or a list of values counts once, however many of its entries changed. */
function changes(): HTMLElement[] {
  const marked = ':is(.changed, .stale, .broken)'
  const found = all(`main ${marked}:not(.outputs *), .outputs > :is(${marked}, :has(${marked}))`)
  return found.filter((element) => !element.closest('.covered:not([open])'))
}

interface BarActions {
  choose(isYours: boolean): void
  reset(): void
}

/** Stays in view while the page differs from the published one, and switches between the two. */
export class ChangeBar {
  readonly element: HTMLElement
  readonly #count = make('span', 'count')
  readonly #yours: HTMLElement
  readonly #published: HTMLElement
  readonly #reset: HTMLElement
  readonly #next = button('next', say('liveNext'), () => this.#visitNext())
  #visited?: HTMLElement

  constructor({ choose, reset }: BarActions) {
    this.#yours = button('', say('liveYours'), () => choose(true))
    this.#published = button('', say('livePublished'), () => choose(false))
    this.#reset = button('reset', say('liveReset'), reset)
    const choice = make('span', 'switch', this.#yours, this.#published)
    this.element = make('aside', 'change-bar', this.#count, this.#next, choice, this.#reset)
    this.element.hidden = this.#reset.hidden = true
    this.element.ariaLabel = said('liveResults')
    this.showChoice(true)
  }

  /**
   * Returns the number of changes. `canReset` is whether the reader has choices of their own.
   * Without `mayShrink` nothing goes, so that a drag across the default does not make the bar blink.
   */
  update(canReset: boolean, mayShrink = true): number {
    // The same value in two languages is one change.
    const n = new Set(changes().map((element) => element.dataset.key ?? element)).size
    copyChildren(this.#count, make('span', '', say('liveChanges', { n })))
    if (canReset || mayShrink) this.#reset.hidden = !canReset
    if (canReset || n > 0 || mayShrink) this.element.hidden = !canReset && n === 0
    return n
  }

  showChoice(isYours: boolean): void {
    this.#yours.ariaPressed = String(isYours)
    this.#published.ariaPressed = String(!isYours)
    this.#next.disabled = !isYours
    document.body.classList.toggle('as-published', !isYours)
  }

  #visitNext(): void {
    const shown = changes().filter(isShown)
    const last = this.#visited ? shown.indexOf(this.#visited) : -1
    const below = shown.find((element) => element.getBoundingClientRect().top > innerHeight / 2)
    this.#visited = (last < 0 ? below : shown[last + 1]) ?? shown[0]
    if (this.#visited) visit(this.#visited)
    this.#next.focus({ preventScroll: true })
  }
}
