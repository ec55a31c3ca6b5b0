import type { AccessLog } from '../../executor/node/access-log.ts'
import { asWritten } from '../../lesson/homework/solutions.ts'
import type { Cell, Lesson } from '../../lesson/lesson.ts'
import type { Input } from '../../shared/inputs.ts'
import type { Project } from '../project.ts'
import type { CellEvent, ProgramRunners } from './run-program.ts'

/** Who waits for a run. */
interface Waiter extends Pick<ProgramRunners, 'signal' | 'onCell'> {
  /** Hears of each of the run's access logs, so that it can tell when its wait is in vain. */
  onAccessLog?(accessLog: AccessLog): void
}

interface ActiveRun<Result> {
  key: string
  /** As last read. Its prose may have changed since the run began. */
  lesson: Lesson
  controller: AbortController
  waiters: Set<Waiter>
  accessLogs: Set<AccessLog>
  events: CellEvent[]
  result?: Promise<Result>
}

interface RunEvents {
  used(file: string, accessLog: AccessLog, inputs: Input[]): void
  /** It has ended, failed or been cancelled. */
  stopped(file: string): void
  /** It has new results. */
  ended(file: string): void
}

type Start<Result> = (supervision: Pick<ProgramRunners, 'signal' | 'onUse' | 'onCell'>) => Promise<Result>

/**
 * The runs that are under way, one a lesson however many wait for it. A run outlives a waiter that is cancelled, since
 * after an edit of prose the next task wants the very same run.
 */
export class ActiveRuns<Result> {
  readonly #runs = new Map<string, ActiveRun<Result>>()
  readonly #events: RunEvents

  constructor(events: RunEvents) {
    this.#events = events
  }

  has(file: string): boolean {
    return this.#runs.has(file)
  }

  /** Waits for the lesson's run, if one is under way with this `key` and its inputs still hold. Or else for a new one. */
  async share(project: Project, lesson: Lesson, key: string, waiter: Waiter, start: Start<Result>): Promise<Result> {
    const { signal } = waiter
    signal?.throwIfAborted()
    const found = this.#runs.get(lesson.file)
    const inputs = [...(found?.accessLogs ?? [])].flatMap(({ foreign }) => foreign)
    const run = found?.key === key && !project.fingerprints.firstChanged(inputs) ? found : this.#replace(lesson, key)
    const leave = (): boolean => run.waiters.delete(waiter)
    signal?.addEventListener('abort', leave)
    run.waiters.add(waiter)
    for (const accessLog of run.accessLogs) waiter.onAccessLog?.(accessLog)
    if (asWritten(run.lesson).source !== asWritten(lesson).source) {
      run.lesson = lesson
      for (const event of run.events) waiter.onCell?.(movedTo(lesson, event))
    }
    run.result ??= this.#start(run, start)
    const result = await run.result.finally(() => signal?.removeEventListener('abort', leave))
    signal?.throwIfAborted()
    return result
  }

  /** Cancels the runs that nobody waits for, or only that of `file`. */
  cancelAbandoned(file?: string): void {
    for (const [each, { waiters }] of this.#runs) if (waiters.size === 0 && each === (file ?? each)) this.#cancel(each)
  }

  #cancel(file: string): void {
    this.#runs.get(file)?.controller.abort(new Superseded())
    if (this.#runs.delete(file)) this.#events.stopped(file)
  }

  #replace(lesson: Lesson, key: string): ActiveRun<Result> {
    this.#cancel(lesson.file)
    // They might hold the runners that this one needs.
    this.cancelAbandoned()
    const controller = new AbortController()
    const run: ActiveRun<Result> = { key, lesson, controller, waiters: new Set(), accessLogs: new Set(), events: [] }
    this.#runs.set(lesson.file, run)
    return run
  }

  async #start(run: ActiveRun<Result>, start: Start<Result>): Promise<Result> {
    const { file } = run.lesson
    const { signal } = run.controller
    const onUse = (accessLog: AccessLog, inputs: Input[]): void => {
      run.accessLogs.add(accessLog)
      for (const waiter of run.waiters) waiter.onAccessLog?.(accessLog)
      this.#events.used(file, accessLog, inputs)
    }
    const onCell = (event: CellEvent): void => {
      run.events.push(event)
      // All waiters have the command's listener.
      const [waiter] = run.waiters
      waiter?.onCell?.(movedTo(run.lesson, event))
    }
    try {
      const result = await start({ signal, onUse, onCell })
      signal.throwIfAborted()
      this.#events.ended(file)
      return result
    } finally {
      if (!signal.aborted && this.#runs.delete(file)) this.#events.stopped(file)
    }
  }
}

/** Why a run was cancelled. Whoever still waited for it worked from an older state of the project. */
export class Superseded extends Error {}

/** The same event for another reading of its lesson, whose programs are the same. */
function movedTo(lesson: Lesson, event: CellEvent): CellEvent {
  if (lesson === event.lesson) return event
  const running = ({ cells, withSolutions }: Lesson): Cell[] =>
    [...cells, ...(withSolutions?.cells ?? [])].filter((cell) => cell.run !== undefined || cell.exercise)
  return { ...event, lesson, cell: running(lesson)[running(event.lesson).indexOf(event.cell)] as Cell }
}
