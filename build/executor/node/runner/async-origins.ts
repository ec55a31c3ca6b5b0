import { createHook, executionAsyncResource } from 'node:async_hooks'
import { activeWork } from './active-work.ts'
import { hasUnrefedTimers } from './timers.ts'

const { queueMicrotask } = globalThis

/**
 * Tells which cell started the work that is running, so that what a hidden cell prints late is not shown under another.
 * An async hook slows every `await`, so it is enabled only once a cell has left work pending.
 */
export class AsyncOrigins {
  readonly #owners = new WeakMap<object, number>()
  readonly #hook = createHook({ init: (_id, _type, _trigger, work) => void this.#owners.set(work, this.cell) })
  #running = 0
  #isStarting = false
  /** The first cell to leave work pending, and so the owner of every async resource that is older than the hook. */
  #first: number | undefined

  get cell(): number {
    if (this.#first === undefined || this.#isStarting) return this.#running
    return this.#owners.get(executionAsyncResource()) ?? this.#first
  }

  /** Called just before a cell's first statement. */
  begin(cell: number): void {
    if (cell > 0 && this.#first === undefined && (hasUnrefedTimers() || activeWork() !== undefined)) {
      this.#first = this.#running
      this.#hook.enable()
    }
    this.#running = cell
    if (this.#first === undefined) return
    this.#isStarting = true
    queueMicrotask(() => {
      this.#isStarting = false
    })
  }

  close(): void {
    this.#hook.disable()
  }
}
