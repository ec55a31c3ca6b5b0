import type { Project } from '../pipeline/project.ts'
import type { Scheduler } from '../pipeline/scheduler/scheduler.ts'

/** By then the page has been updated, and a runner that has to retire has said so. */
const pauseMilliseconds = 100

/** Keeps a runner ready for the next save. */
export class SpareRunner {
  readonly #scheduler: Scheduler
  readonly #onCrash: (thrown: unknown) => void
  #timer: NodeJS.Timeout | undefined

  constructor(scheduler: Scheduler, onCrash: (thrown: unknown) => void) {
    this.#scheduler = scheduler
    this.#onCrash = onCrash
  }

  /** To be called when a run may have used up the last one. */
  prepareSoon(project: Project): void {
    clearTimeout(this.#timer)
    this.#timer = setTimeout(() => this.#prepare(project).catch(this.#onCrash), pauseMilliseconds)
  }

  async #prepare(project: Project): Promise<void> {
    const runners = await this.#scheduler.runners(project)
    if (this.#scheduler.pending >= runners.pool.size) return
    await (await import('./rehearsal.ts')).rehearse(project, runners)
  }
}
