import { all } from '../../../theme/client/dom.ts'
import { onLanguageChange } from '../../../theme/client/page-languages.ts'
import { focusGroup } from '../../inputs/focus.ts'
import type { Controls } from '../../page/controls.ts'
import { arePublished } from '../state/choices.ts'
import type { ReadersResults } from '../state/readers-results.ts'
import { Backlog } from './backlog.ts'
import { ChangeBar } from './change-bar.ts'
import { onCoverToggle } from './covers.ts'
import { Dock } from './dock.ts'
import { keepingPlace, releaseSlack } from './keep-place.ts'
import type { Numbers } from './numbers.ts'
import { PageResults } from './page-results.ts'
import { Painter } from './painter.ts'
import { retellReports } from './report-area.ts'

/** Keeps the results, the controls and the change bar in agreement about whose results are shown. */
export class Screen {
  readonly page: PageResults
  readonly painter: Painter
  readonly dock: Dock
  readonly #bar: ChangeBar
  readonly #backlog = new Backlog()
  readonly #results: ReadersResults
  readonly #controls: Controls
  #isYours = true

  /** `follow` makes the page follow the choices, once the bar's Reset has changed them. */
  constructor(results: ReadersResults, numbers: Numbers, controls: Controls, follow: () => Promise<void>) {
    this.#results = results
    this.#controls = controls
    this.page = new PageResults(results, numbers, this.#backlog)
    this.#bar = new ChangeBar({ choose: (isYours) => this.choose(isYours), reset: () => this.#reset(follow) })
    this.dock = new Dock(this.#bar.element, () => controls.held())
    this.painter = new Painter(this.#backlog, (change) => {
      this.keepingPlace(change)
      this.count(false)
      this.dock.avoidControl()
    })
    addEventListener('sw:marks', (event) => {
      event.preventDefault()
      this.painter.finish()
      this.page.rewritePublished((event as CustomEvent<() => void>).detail)
      this.show(true)
      this.#backlog.show()
    })
    // Only sentences that are shown are quoted and counted.
    onLanguageChange(() => {
      this.count()
      if (this.#isYours) retellReports()
    })
    onCoverToggle(() => {
      this.page.showNumbers()
      this.#showControls()
      this.count()
      if (this.#isYours) retellReports()
    })
  }

  /** Switches between the reader's results and the published ones. */
  choose(isYours: boolean): void {
    this.painter.finish()
    this.dock.hush()
    if (!this.switchTo(isYours)) return
    this.keepingPlace(() => {
      this.showAtOnce()
      if (isYours) retellReports()
    })
  }

  /** Leaves the results as they are, for a run to replace. Returns whether that was a switch. */
  switchTo(isYours: boolean): boolean {
    if (isYours === this.#isYours) return false
    this.#isYours = isYours
    this.#bar.showChoice(isYours)
    this.#controls.showPublished(!isYours)
    return true
  }

  /** With `isQuiet`, no value pulses. */
  show(isQuiet = false): void {
    this.page.show(this.#isYours, isQuiet)
    this.#showControls()
  }

  /** Comes after the numbers, since a dragged one is put back if they lag behind it. */
  #showControls(): void {
    const { values, cells, isEmpty } = this.#results
    if (this.#isYours && !isEmpty) this.#controls.show(values, cells)
    else this.#controls.show(new Map())
  }

  /** Makes a change that may add values to the page, which may be ones to drag. */
  amend(change: () => void): void {
    this.keepingPlace(() => {
      change()
      this.#controls.showPublished(!this.#isYours)
    })
    this.count(false)
  }

  showAtOnce(): void {
    this.show()
    this.#backlog.show()
  }

  /** Brings the bar up to date, and returns the number of changes. */
  count(mayShrink = true): number {
    const canReset = !arePublished(this.#controls.choices())
    return this.#isYours ? this.#bar.update(canReset, mayShrink) : 0
  }

  /** Makes a change without moving the control that the reader has last used. */
  keepingPlace(change: () => void): void {
    keepingPlace(this.#controls.held(), change)
  }

  /** For a button of the dock that is about to go. */
  focusControls(): void {
    const group = this.#controls.held()?.closest<HTMLElement>('.controls') ?? all('.controls')[0]
    if (group) focusGroup(group)
  }

  async #reset(follow: () => Promise<void>): Promise<void> {
    this.focusControls()
    this.#controls.reset()
    await follow()
    releaseSlack()
    this.count()
  }
}
