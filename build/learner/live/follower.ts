import { onCoverToggle } from './display/covers.ts'
import { slowNotice } from './display/notices.ts'
import { reviewReports } from './display/report-area.ts'
import { summaryOf } from './display/summary.ts'
import { choicesNow, givenNow, isAsPublished, type LiveLesson } from './lesson.ts'
import { areSame } from './state/choices.ts'
import { Following } from './state/following.ts'
import type { Turns } from './state/turns.ts'
import { noticesOf, runStep, type Step, sceneOf } from './step.ts'

/** Milliseconds without new results, before the controls and then the dock say so; and without a move, for a rest. */
const delays = { working: 250, slow: 2000, rest: 400 }

type Timer = ReturnType<typeof setTimeout>

/** Makes the page follow the reader's choices, and tells them while it lags behind. */
export class Follower {
  readonly #lesson: LiveLesson
  readonly #turns: Turns
  readonly #following: Following
  #lagging: Timer[] = []
  #resting?: Timer
  /** Resolves when the page has caught up. */
  #drag?: Promise<void>
  #step?: Step

  constructor(lesson: LiveLesson, turns: Turns) {
    this.#lesson = lesson
    this.#turns = turns
    this.#following = new Following(turns, {
      isBehind: () => this.#isBehind(),
      isInstant: () => isAsPublished(givenNow(lesson)),
      step: (signal) => this.#takeStep(signal),
    })
    onCoverToggle(() => this.#lastStep && lesson.screen.dock.setNotices(noticesOf(lesson, this.#lastStep)))
  }

  follow(): Promise<void> {
    const { screen, results } = this.#lesson
    reviewReports()
    // The published results are on the page, whatever was run last.
    if (screen.switchTo(true)) results.last = undefined
    if (this.#drag) this.#following.follow()
    this.#drag ??= this.#catchUp().finally(() => {
      this.#drag = undefined
    })
    return this.#drag
  }

  /** Unless a button has run the lesson since. */
  get #lastStep(): Step | undefined {
    return this.#step === this.#lesson.results.last ? this.#step : undefined
  }

  #isBehind(): boolean {
    return !areSame(choicesNow(this.#lesson), this.#lesson.results.last?.choices)
  }

  async #catchUp(): Promise<void> {
    const { screen, controls } = this.#lesson
    clearTimeout(this.#resting)
    screen.dock.hush()
    this.#watchLag()
    try {
      do {
        await this.#following.follow()
        await screen.painter.painted
      } while (this.#isBehind() || screen.painter.painted)
    } finally {
      this.#lagging.forEach(clearTimeout)
      screen.dock.setWorking(undefined)
      controls.setWorking(false)
    }
    this.#resting = setTimeout(() => this.#rest(), delays.rest)
  }

  async #takeStep(signal: AbortSignal): Promise<void> {
    const lesson = this.#lesson
    const step = await runStep(lesson, signal)
    if (!step) return
    lesson.results.last = this.#step = step
    lesson.screen.painter.paint(sceneOf(lesson, step))
    this.#watchLag()
  }

  /** Once shown, the signs of work stay until the page has caught up, so that they do not blink. */
  #watchLag(): void {
    const { screen, controls } = this.#lesson
    const offerStop = (): void => {
      // The first run may never end, and the bar has the way back.
      screen.count(false)
      screen.dock.setWorking(slowNotice(() => this.#stop()))
    }
    this.#lagging.forEach(clearTimeout)
    this.#lagging = [setTimeout(() => controls.setWorking(true), delays.working), setTimeout(offerStop, delays.slow)]
  }

  #stop(): void {
    this.#lesson.screen.focusControls()
    this.#turns.stop()
  }

  /** What would be noise at every step. */
  #rest(): void {
    const { own, panelAt, screen } = this.#lesson
    const step = this.#lastStep
    if (!step) return
    screen.keepingPlace(() => {
      for (const [at, position] of own.entries()) panelAt.get(position)?.showVariables(step.variables[at])
    })
    screen.dock.announce(summaryOf(screen.count()))
  }
}
