import { all, button, make } from '../../../theme/client/dom.ts'
import { said, say } from '../words.ts'
import { isShown, visit } from './marks.ts'
import type { PageResults } from './page-results.ts'

/** A table or a list of values counts once, however many of its entries changed. */
function changes(): HTMLElement[] {
  const marked = all('main :is(.changed, .stale, .broken)')
  return [...new Set(marked.map((element) => element.closest<HTMLElement>('.outputs > *') ?? element))]
}

/** Stays in view while the page differs from the published one, and switches between the two. */
export class ChangeBar {
  readonly #results: PageResults
  readonly #count = make('span', 'count')
  readonly #yours = button('', say('liveYours'), () => this.choose(true))
  readonly #published = button('', say('livePublished'), () => this.choose(false))
  readonly #next = button('next', say('liveNext'), () => this.#visitNext())
  readonly #switch = make('span', 'switch', this.#yours, this.#published)
  readonly #element = make('aside', 'change-bar', this.#count, this.#next, this.#switch)
  #showsYours = true
  #visited?: HTMLElement

  constructor(results: PageResults) {
    this.#results = results
    this.#element.hidden = true
    this.#element.ariaLabel = said('liveResults')
    document.querySelector('main')?.append(this.#element)
    this.#showChoice()
  }

  /** Returns whether anything differs. */
  update(): boolean {
    const found = changes()
    // The same value in two languages is one change.
    const n = new Set(found.map((element) => element.dataset.key ?? element)).size
    this.#count.replaceChildren(say('liveChanges', { n }))
    this.#element.hidden = n === 0
    return n > 0
  }

  choose(yours: boolean): void {
    if (yours === this.#showsYours) return
    this.#showsYours = yours
    this.#showChoice()
    if (yours) this.#results.showYours()
    else this.#results.showPublished()
  }

  #showChoice(): void {
    this.#yours.ariaPressed = String(this.#showsYours)
    this.#published.ariaPressed = String(!this.#showsYours)
    this.#next.disabled = !this.#showsYours
    document.body.classList.toggle('as-published', !this.#showsYours)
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
