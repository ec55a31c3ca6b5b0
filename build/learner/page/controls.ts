import type { CellResult, RecordedValue } from '../../executor/recording.ts'
import type { Choices } from '../../executor/worker/messages.ts'

/** A page's inputs and its seed, as the code that runs the lesson sees them. */
export interface Controls {
  /** What the reader has set now. Every run uses it. */
  choices(): Choices
  /** The element that the reader is moving or last moved, which must keep its place on the screen. */
  held(): HTMLElement | undefined
  /**
   * Follows the values of a run, since one input's range or options may depend on another's. `ended` comes once the
   * run is over, and has its results by the cells' positions.
   */
  show(values: ReadonlyMap<string, RecordedValue>, ended?: ReadonlyMap<number, CellResult>): void
  /** For the switch between Yours and Published: shows the defaults, and keeps the reader's choices for later. */
  showPublished(isPublished: boolean): void
  /** Whether the results lag behind the choices for long enough to be noticed. */
  setWorking(isWorking: boolean): void
  /** Forgets the choices, in the saved work and the address too, and has the lesson follow. */
  reset(): void
}

/** The code that runs the lesson, as the controls see it. */
export interface FollowingLesson {
  /** The reader reaches for a control, so a run is likely to follow. */
  prepare(): void
  /** The reader's choices have changed. Resolves once the page shows the results of the latest. */
  follow(): Promise<void>
}
