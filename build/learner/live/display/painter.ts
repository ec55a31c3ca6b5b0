import { beforeCopying } from '../../../theme/client/dom.ts'
import { type Deferred, deferred } from '../state/deferred.ts'
import { advance, type Backlog, type Steps } from './backlog.ts'

/** The results of one run, which appear together. */
export interface Scene {
  /** Slow work that changes nothing that can be seen. */
  preparation: Steps
  show(): void
}

/** Milliseconds in a frame. Showing a scene, and painting, come on top. */
const budget = { preparing: 12, offScreen: 4 }

/** Changes the page once a frame, to the latest scene: first what is on the screen, and the rest as time allows. */
export class Painter {
  readonly #backlog: Backlog
  readonly #around: (change: () => void) => void
  /** A scene that has been begun is shown, or a long drag might show none. */
  #begun?: Scene
  #latest?: Scene
  #painted?: Deferred

  /** `around` is given the changes of each frame to make. */
  constructor(backlog: Backlog, around: (change: () => void) => void) {
    this.#backlog = backlog
    this.#around = around
    for (const type of ['beforeprint', beforeCopying]) addEventListener(type, () => this.finish())
  }

  /** Resolves once all of the page is up to date. */
  get painted(): Promise<void> | undefined {
    return this.#painted?.promise
  }

  paint(scene: Scene): void {
    this.#latest = scene
    if (this.#painted) return
    this.#painted = deferred()
    requestAnimationFrame(() => this.#frame())
  }

  /** Shows at once all that is waiting. */
  finish(): void {
    if (!this.#painted) return
    this.#around(() => {
      this.#begun?.preparation.return()
      const scene = this.#latest ?? this.#begun
      this.#begun = this.#latest = undefined
      scene?.show()
      this.#backlog.show()
    })
  }

  #frame(): void {
    try {
      this.#around(() => this.#change())
    } finally {
      if (this.#begun || this.#latest || !this.#backlog.isEmpty) requestAnimationFrame(() => this.#frame())
      else {
        this.#painted?.resolve()
        this.#painted = undefined
      }
    }
  }

  #change(): void {
    const start = performance.now()
    if (!this.#begun) [this.#begun, this.#latest] = [this.#latest, undefined]
    const scene = this.#begun
    if (scene && advance(scene.preparation, start + budget.preparing)) {
      this.#begun = undefined
      scene.show()
    }
    this.#backlog.showOnScreen()
    this.#backlog.show((scene ? start : performance.now()) + budget.offScreen)
  }
}
