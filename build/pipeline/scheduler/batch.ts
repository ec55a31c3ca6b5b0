import { once } from 'node:events'
import { CommandError } from '../../shared/command-error.ts'
import { MissingOutput } from '../cache/output-store.ts'
import type { State } from '../cache/state.ts'
import { openProject, type Project } from '../project.ts'
import { confirm, FileChanged } from './confirm.ts'
import type { BuildRequest, Outcome } from './request.ts'
import { keepsChanging } from './restarts.ts'
import { Scheduler } from './scheduler.ts'

/** The scheduler of a command that ends. It waits for its lessons, and starts over if a file has changed meanwhile. */
export class Batch extends Scheduler {
  /** Does `work` on the project as it is now, and again whenever a file changes under it. Then it ends the runners. */
  async retrying<Result>(work: (project: Project) => Promise<Result>, state?: State): Promise<Result> {
    // `finish` rejects with the first error. More may follow before the other tasks are cancelled.
    this.on('error', () => {})
    try {
      for (;;) {
        try {
          return await work(await openProject(this.root, state))
        } catch (thrown) {
          if (thrown instanceof MissingOutput && this.usesSavedState) this.discardSavedState()
          else if (!(thrown instanceof FileChanged)) throw thrown
          // `update` counts the restarts of lessons.
          else if (!thrown.lesson && !this.restarts.allows(thrown.file, thrown.file))
            throw new CommandError(keepsChanging(thrown.file))
        }
      }
    } finally {
      await this.stop()
    }
  }

  /** Brings `files` up to date. It throws `FileChanged` if an input changed meanwhile, so call it in `retrying`. */
  async finish(project: Project, files: string[], request: BuildRequest = {}): Promise<Outcome[]> {
    this.update(project, files, request)
    const total = this.pending
    const ran: string[] = []
    const onLesson = (outcome: Outcome): void => {
      if (outcome.ran) ran.push(outcome.built.file)
      ran.push(...Object.keys(outcome.ranFirst ?? {}))
      request.onProgress?.(Math.max(0, total - this.pending), total)
    }
    if (total > 0) {
      request.onProgress?.(0, total)
      await once(this.on('lesson', onLesson), 'idle').finally(() => this.off('lesson', onLesson))
    }
    const outcomes = files.map((file) => this.outcomes.get(file) as Outcome)
    const lessons = outcomes.map(({ built }) => built)
    if (ran.length > 0) confirm(project, lessons)
    // Plugins and opaque lessons may have read what a lesson went on to write.
    const writer = ran.find((file) => this.restarts.writers.has(file))
    if (writer && (project.hasPlugins || this.queueStaleOpaque(project, files))) throw new FileChanged(writer)
    return outcomes
  }
}
